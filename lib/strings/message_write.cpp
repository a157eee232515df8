#include "strings/message.hpp"

#include "runtime/pattern.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

// NOLINTBEGIN(misc-no-recursion): max_form_depth bounds it
class MessageWriter {
  public:
    explicit MessageWriter(std::span<const MessageArgument> arguments) : arguments_(arguments) {}

    std::string spell(std::string_view pattern) {
        write(pattern, 0, false);
        return std::move(message_);
    }

  private:
    void write(std::string_view rest, std::size_t depth, bool is_in_plural) {
        std::string words;
        while (!rest.empty()) {
            if (rest.front() == '{' || (rest.front() == '#' && is_in_plural)) {
                write_words(std::exchange(words, {}), is_in_plural, true);
            }
            if (rest.front() == '{') {
                write_placeholder(take_placeholder(rest), depth, is_in_plural);
                continue;
            }
            if (rest.front() == '#' && is_in_plural) {
                message_ += '#';
            } else {
                rest.remove_prefix(rest.front() == '\\' && rest.size() > 1 ? 1 : 0);
                words += rest.front();
            }
            rest.remove_prefix(1);
        }
        write_words(words, is_in_plural, depth > 0);
    }

    /// An apostrophe is doubled only where ICU would misread it, so that "don't" stays as the writer wrote it.
    void write_words(std::string_view words, bool is_in_plural, bool is_before_syntax) {
        const std::string_view delicate = is_in_plural ? "'{}#" : "'{}";
        while (!words.empty()) {
            const std::size_t plain = std::min(words.find_first_of(delicate), words.size());
            message_ += words.substr(0, plain);
            words.remove_prefix(plain);
            const std::string_view run = words.substr(0, words.find_first_not_of(delicate));
            words.remove_prefix(run.size());
            if (run == "'" && !(words.empty() && is_before_syntax)) {
                message_ += run;
                continue;
            }
            bool is_quoting = false;
            for (const char c : run) {
                message_.append(c == '\'' || !std::exchange(is_quoting, true) ? "'" : "").append(1, c);
            }
            message_ += is_quoting ? "'" : "";
        }
    }

    void write_placeholder(const Placeholder& hole, std::size_t depth, bool is_in_plural) {
        if (hole.argument >= arguments_.size() || depth > max_form_depth) {
            throw Fault("a text does not fit its values");
        }
        message_ += "{" + arguments_[hole.argument].name;
        if (hole.kind != Placeholder::Plain) {
            const Chooser chooser = hole.kind == Placeholder::Select
                                        ? Chooser::Select
                                        : (hole.kind == Placeholder::Ordinal ? Chooser::Ordinal : Chooser::Plural);
            message_ += fmt::format(", {},", chooser_names.at(raw(chooser)));
            message_ += hole.offset == 0 ? "" : fmt::format(" offset:{}", hole.offset);
        }
        for (const Placeholder::Form& form : hole.forms) {
            message_ += fmt::format(" {} {{", form.key);
            write(form.body, depth + 1, is_in_plural || hole.kind != Placeholder::Select);
            message_ += '}';
        }
        message_ += '}';
    }

    std::span<const MessageArgument> arguments_;
    std::string message_;
};
// NOLINTEND(misc-no-recursion)

} // namespace

std::string spell_message(std::string_view pattern, std::span<const MessageArgument> arguments) {
    try {
        return MessageWriter(arguments).spell(pattern);
    } catch (const Fault&) {
        return std::string(pattern);
    }
}

} // namespace plotc
