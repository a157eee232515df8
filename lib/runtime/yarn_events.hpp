// What Yarn does to a line, a command and a group on their way to the game.
#pragma once

#include "runtime/wording_maker.hpp"

namespace plotc {

/// Fills `pattern` as Yarn shows values, and has `arguments` keep that for the translations.
std::string fill_as_yarn(const Bundle& bundle, std::string_view pattern, Worded& arguments);

/// Turns the markup in `line.text` into marks, and takes the speaker off if that was left until now.
void read_line_markup(Line& line);

/// Makes the one argument of a command with no name into its name and its words.
void split_text_command(Command& command);

/// Leaves those of `open` that `state`'s saliency likes best. One of them is then drawn.
void keep_most_salient(const Bundle& bundle, const State& state, InstanceId instance, std::vector<Offer>& open);

} // namespace plotc
