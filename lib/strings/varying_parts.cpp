#include "strings/varying_parts.hpp"

#include "base/unicode.hpp"
#include "runtime/pattern.hpp"
#include "sema/literals.hpp"
#include "sema/order_words.hpp"

#include <fmt/core.h>
#include <set>

namespace plotc {
namespace {

bool has_if_head(std::string_view line) {
    for (std::size_t at = line.find('{'); at != std::string_view::npos; at = line.find('{', at + 1)) {
        if (take_while(trim_start(line.substr(at + 1), is_gap), is_name_part) == "if") {
            return true;
        }
    }
    return false;
}

// NOLINTNEXTLINE(misc-no-recursion): max_form_depth bounds it
void mark_conditions_in(std::string_view rest, std::span<MessageArgument> arguments, std::size_t depth) {
    while (!rest.empty() && depth < max_form_depth) {
        if (rest.front() != '{') {
            rest.remove_prefix(rest.front() == '\\' && rest.size() > 1 ? 2 : 1);
            continue;
        }
        const Placeholder hole = take_placeholder(rest);
        if (hole.argument < arguments.size() && arguments[hole.argument].type.kind == Kind::Bool &&
            hole.forms.size() == 2 && hole.forms[0].key == "true" && hole.forms[1].key == "other") {
            arguments[hole.argument].is_condition = true;
        }
        for (const Placeholder::Form& form : hole.forms) {
            mark_conditions_in(form.body, arguments, depth + 1);
        }
    }
}

std::uint32_t count_parts(const Bundle& bundle, const MessageArgument& chooser) {
    return chooser.form == none<FormId> ? 2 : bundle.forms[chooser.form].parts;
}

/// The key that the source has for it.
std::string key_of_part(const Bundle& bundle, const MessageArgument& chooser, std::uint32_t part) {
    if (part + 1 >= count_parts(bundle, chooser)) {
        return "other";
    }
    return chooser.form == none<FormId> ? "true" : std::to_string(part + 1);
}

/// From 0. Nothing for `other`, and for a key that names no number or truth value.
std::optional<std::int64_t> part_of_key(const MessageArgument& chooser, const std::string& key) {
    if (chooser.form == none<FormId>) {
        return key == "true" || key == "false" ? std::optional<std::int64_t>(key == "true" ? 0 : 1) : std::nullopt;
    }
    const std::optional<Value> number = read_number(key, Kind::Int).value;
    return number ? std::optional(std::int64_t{as<std::int32_t>(*number)} - 1) : std::nullopt;
}

/// Whether `open.form` is shown for that part of `chooser`, and for no other.
bool is_only_for(const Bundle& bundle, const OpenForm& open, const MessageArgument& chooser, std::uint32_t part) {
    if (open.choice->text != chooser.name || open.choice->chooser != Chooser::Select) {
        return false;
    }
    if (open.form->key != "other") {
        return part_of_key(chooser, open.form->key) == std::int64_t{part};
    }
    const std::int64_t count = count_parts(bundle, chooser);
    std::set<std::int64_t> covered{std::int64_t{part}};
    for (const MessageForm& form : open.choice->forms) {
        if (const auto named = part_of_key(chooser, form.key); named && *named >= 0 && *named < count) {
            covered.insert(*named);
        }
    }
    return std::ssize(covered) == count;
}

std::string list_part_keys(std::uint32_t parts) {
    switch (parts) {
    case 1: return "`other`";
    case 2: return "`1` and `other`";
    case 3: return "`1`, `2` and `other`";
    default: return fmt::format("`1` to `{}` and `other`", parts - 1);
    }
}

std::string explain_order(const MessageArgument& chooser, const Form& form) {
    if (form.parts == 1) {
        return fmt::format("`{}` has one part, `other`, which is always shown.", chooser.name);
    }
    const std::string_view manner = form.order == Order::Sequence ? "in that order, and then the last one stays"
                                    : form.order == Order::Cycle  ? "in that order, round and round"
                                                                  : "in random order";
    return fmt::format("`{}` has {} parts, {}. One is shown each time, {}.", chooser.name, form.parts,
                       list_part_keys(form.parts), manner);
}

void check_order_parts(const MessageArgument& chooser, const Form& source, const Message& translation, Slice whole,
                       std::vector<MessageMistake>& mistakes) {
    const std::string advice = fmt::format("as in the source, the {} needs {}; two parts may have the same words",
                                           word_of(source.order), list_part_keys(source.parts));
    const std::size_t earlier = mistakes.size();
    std::set<std::int64_t> kept;
    std::optional<Slice> first;
    for_each_part(translation, [&](const MessagePart& part) {
        if (part.is == MessagePart::Is::Words || part.text != chooser.name) {
            return;
        }
        first = first.value_or(part.slice);
        if (part.is != MessagePart::Is::Forms || part.chooser != Chooser::Select) {
            mistakes.push_back({part.slice,
                                fmt::format("`{}` is no number of the story's, and only picks a part", chooser.name),
                                fmt::format("keep it as `{{{}, select, ...}}`", chooser.name)});
            return;
        }
        for (const MessageForm& form : part.forms) {
            const std::optional<std::int64_t> named = part_of_key(chooser, form.key);
            if (named && *named >= 0 && *named < source.parts) {
                kept.insert(*named);
            } else if (form.key != "other") {
                mistakes.push_back(
                    {form.slice, fmt::format("`{}` has no part `{}`, so this is never shown", chooser.name, form.key),
                     advice});
            }
        }
        if (mistakes.size() == earlier && part.forms.size() > source.parts) {
            mistakes.push_back(
                {std::ranges::find(part.forms, "other", &MessageForm::key)->slice,
                 fmt::format("`{}` has only {}, so this is never shown", chooser.name, count_of(source.parts, "part")),
                 advice});
        }
    });
    // Any one part may be left to `other`. Words that agree with a part may choose again, by fewer forms.
    if (mistakes.size() == earlier && kept.size() + 1 < source.parts) {
        std::int64_t lost = 0;
        for (; kept.contains(lost); ++lost) {
        }
        mistakes.push_back({first.value_or(whole),
                            first
                                ? fmt::format("this translation has lost the part `{}` of `{}`", lost + 1, chooser.name)
                                : fmt::format("this translation has lost `{}` and its parts", chooser.name),
                            advice});
    }
}

/// A language may need no choice where the source has an `if`, as for "he" and "she". But half a choice is a slip.
void check_condition_parts(const MessageArgument& chooser, const Message& translation,
                           std::vector<MessageMistake>& mistakes) {
    for_each_part(translation, [&](const MessagePart& part) {
        if (part.is == MessagePart::Is::Forms && part.text == chooser.name && part.forms.size() == 1) {
            mistakes.push_back({part.slice,
                                fmt::format("this translation has lost the part `true` of `{}`", chooser.name),
                                "add `true {...}`; if the words are the same either way, write them with no `select`"});
        }
    });
}

} // namespace

void mark_conditions(std::string_view pattern, std::string_view line, std::span<MessageArgument> arguments) {
    try {
        mark_conditions_in(has_if_head(line) ? pattern : "", arguments, 0);
    } catch (const Fault&) {
        return; // The story has an error there.
    }
}

std::vector<std::string> explain_parts(const Bundle& bundle, const PlayerString& string) {
    std::vector<std::string> sentences;
    std::set<std::string_view> explained;
    for (const MessageArgument& argument : string.arguments) {
        if (argument.picks_part() && explained.insert(argument.name).second) {
            sentences.push_back(argument.is_condition
                                    ? fmt::format("`{}` shows `true` if `{}` holds, and `other` if not.", argument.name,
                                                  argument.spelling)
                                    : explain_order(argument, bundle.forms[argument.form]));
        }
    }
    for (const MessageArgument& argument : string.arguments) {
        const auto is_namesake = [&](const MessageArgument& other) { return other.name == argument.name; };
        if (!argument.within.empty() && std::ranges::count_if(string.arguments, is_namesake) == 1) {
            sentences.push_back(fmt::format("Keep `{}` inside {}.", argument.name,
                                            describe_part(bundle, string, argument.within.front())));
        }
    }
    return sentences;
}

const PartOf* find_unshown_part(const Bundle& bundle, const PlayerString& string, const MessageArgument& argument,
                                std::span<const OpenForm> open) {
    for (const PartOf& part : argument.within) {
        const MessageArgument& chooser = string.arguments[part.chooser];
        const auto shows_it = [&](const OpenForm& form) { return is_only_for(bundle, form, chooser, part.part); };
        if (count_parts(bundle, chooser) > 1 && std::ranges::none_of(open, shows_it)) {
            return &part;
        }
    }
    return nullptr;
}

std::string describe_part(const Bundle& bundle, const PlayerString& string, const PartOf& part) {
    const MessageArgument& chooser = string.arguments[part.chooser];
    return fmt::format("the form `{}` of `{}`", key_of_part(bundle, chooser, part.part), chooser.name);
}

std::vector<MessageMistake> find_wrong_parts(const Bundle& bundle, const PlayerString& string,
                                             const Message& translation, std::uint32_t size) {
    std::vector<MessageMistake> mistakes;
    std::set<std::string_view> checked;
    for (const MessageArgument& argument : string.arguments) {
        if (argument.form != none<FormId>) {
            check_order_parts(argument, bundle.forms[argument.form], translation, {0, size}, mistakes);
        } else if (argument.is_condition && checked.insert(argument.name).second) {
            check_condition_parts(argument, translation, mistakes);
        }
    }
    return mistakes;
}

} // namespace plotc
