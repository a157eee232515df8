#include "ide/completion.hpp"

#include "ide/offers.hpp"

namespace plotc::ide {
namespace typing {
namespace {

/// After these a list of names follows, and after the others, words of the writer's own.
bool leads_to_names(const Keyword& keyword, const Surroundings& around) {
    const bool starts_declaration = around.section == Section::Declarations && keyword.word.starts_with(around.before);
    return keyword.word == "@" || (keyword.then == " " && !starts_declaration);
}

/// A keyword is matched in its own case, so that `[I` and `[E` can go on as `[Intimidate]` and `[Elf]` undisturbed.
void offer_keywords(const Offering& offering) {
    for (const Keyword& keyword : offering.reading.keywords) {
        if (!keyword.word.starts_with(offering.offers.typed())) {
            continue;
        }
        // Beside names, a keyword comes first only where it starts a statement.
        constexpr int last_rank = 100;
        const Wants wants = offering.reading.wants;
        offering.offers.add(
            keyword.word, wants == Wants::Nothing || wants == Wants::Command ? 0 : last_rank, [&offering, &keyword] {
                CompletionItem item = plain_item(
                    keyword.word,
                    keyword.word.starts_with("entry") || keyword.word.starts_with("alternation") ? Offered::Tag
                                                                                                 : Offered::Keyword,
                    std::string(keyword.meaning));
                if (keyword.then.empty() || !offering.following.starts_with(keyword.then.front())) {
                    item.parts.front().text += keyword.then;
                    item.leads_on = leads_to_names(keyword, offering.around);
                }
                return item;
            });
    }
}

void offer_own_types(const Offering& offering, bool are_only_enums) {
    const Surroundings& around = offering.around;
    for (std::size_t i = 0; i < around.names.types.names().size(); ++i) {
        const std::string& name = around.names.types.names()[i];
        const Type& type = around.names.types.values()[i];
        const Symbol symbol{type.kind == Kind::Enum ? Symbol::Is::Enum : Symbol::Is::Assets, type.which};
        if ((type.kind == Kind::Enum || !are_only_enums) &&
            around.can_see(around.story.declared_at(symbol.is, symbol.index))) {
            offering.offers.add(name, 1, [&around, &name, symbol] {
                return described_item(name, Offered::Type, describe(around.compilation, symbol));
            });
        }
    }
}

void offer_types(const Offering& offering) {
    static constexpr auto built_in = std::to_array<Keyword>({
        {"bool", "", "True or false"},
        {"int", "", "A whole number"},
        {"float", "", "A number"},
        {"string", "", "Text for the game"},
        {"text", "", "Words that players read, which are translated"},
        {"vec2", "", "Two numbers"},
        {"vec3", "", "Three numbers"},
        {"set of", " ", "Any number of an enum's cases"},
        {"actor", "", "Someone on stage"},
        {"new actor", "", "An actor that the command brings on"},
        {"old actor", "", "An actor that the command takes off"},
        {"link", "", "A graph or a node"},
        {"state of", " ", "A state of an animator"},
    });
    constexpr std::size_t storable = 8;
    for (const Keyword& type :
         std::span<const Keyword>(built_in).first(offering.reading.is_stored ? storable : built_in.size())) {
        offering.offers.add(type.word, 0, [&type] {
            CompletionItem item = plain_item(type.word, Offered::Type, std::string(type.meaning));
            item.parts.front().text += type.then;
            item.leads_on = !type.then.empty();
            return item;
        });
    }
    offer_own_types(offering, offering.reading.is_stored);
}

void offer_animators(const Offering& offering) {
    const Surroundings& around = offering.around;
    for (const AnimatorId id : around.names.animators.values()) {
        offering.offers.add(around.bundle.animators[id].name, 0, [&around, id] {
            return described_item(around.bundle.animators[id].name, Offered::Type,
                                  describe(around.compilation, {Symbol::Is::Animator, raw(id)}));
        });
    }
}

/// The warnings that the file has come first.
void offer_rules(const Offering& offering) {
    const Surroundings& around = offering.around;
    for (const RuleInfo& rule : all_rules()) {
        const bool is_found = std::ranges::any_of(around.compilation.findings, [&](const Finding& finding) {
            return finding.diagnostic.rule == rule.rule && finding.diagnostic.span.file == around.buffer.file;
        });
        if (rule.severity != Severity::Error) {
            offering.offers.add(rule.name, is_found ? 0 : 1,
                                [&rule] { return plain_item(rule.name, Offered::Rule, std::string(rule.summary)); });
        }
    }
}

void offer_wanted(const Offering& offering) {
    switch (offering.reading.wants) {
    case Wants::Nothing: break;
    case Wants::Speaker: offer_speakers(offering); break;
    case Wants::Command: offer_commands(offering); break;
    case Wants::Value: offer_values(offering); break;
    case Wants::Name: offer_names(offering); break;
    case Wants::Assignee: offer_assignees(offering); break;
    case Wants::YarnWord: offer_yarn_words(offering); break;
    case Wants::Id: offer_ids(offering); break;
    case Wants::Type: offer_types(offering); break;
    case Wants::Enum: offer_own_types(offering, true); break;
    case Wants::Animator: offer_animators(offering); break;
    case Wants::Base: offer_bases(offering); break;
    case Wants::Override: offer_overrides(offering); break;
    case Wants::Rule: offer_rules(offering); break;
    case Wants::OptionText: offer_option_texts(offering); break;
    }
    if (offering.offers.typed().size() == offering.reading.typed.size()) {
        offer_keywords(offering);
    }
}

/// A list opens straight after `->`, `=` or `,`, before the writer has typed the space that belongs there.
bool lacks_space(const Surroundings& around, const Reading& reading) {
    return reading.typed.empty() && around.section != Section::Cutscene && reading.standing != Standing::InQuotes &&
           !around.before.empty() && std::string_view(">=,:").find(around.before.back()) != std::string_view::npos;
}

} // namespace
} // namespace typing

std::string CompletionItem::plain() const {
    std::string text;
    for (const InsertedPart& part : parts) {
        if (part.is_placeholder) {
            break;
        }
        text += part.text;
    }
    return text;
}

Completions complete(const Compilation& compilation, const Buffer& buffer, std::uint32_t offset, Asked asked) {
    const typing::Surroundings around(compilation, buffer, offset);
    const typing::Reading reading = typing::read_line(around);
    const bool may_hold_hyphen = reading.wants == typing::Wants::Name || reading.wants >= typing::Wants::YarnWord;
    const std::string_view rest_of_word =
        take_while(around.after, may_hold_hyphen ? typing::is_place_part : is_name_part);
    Completions completions{{around.cursor, around.cursor},
                            around.cursor + static_cast<std::uint32_t>(rest_of_word.size())};
    if (reading.waits_for_letter && asked == Asked::ByTyping &&
        (reading.typed.empty() || is_blank(last_point(reading.typed).value))) {
        return completions;
    }
    typing::Offers offers(reading.typed);
    const typing::Offering offering{around, reading, offers, around.after.substr(rest_of_word.size())};
    typing::offer_wanted(offering);
    offers.finish(completions);
    completions.replaced.begin -= static_cast<std::uint32_t>(offers.typed().size());
    if (typing::lacks_space(around, reading)) {
        for (CompletionItem& item : completions.items) {
            item.parts.front().text.insert(0, " ");
        }
    }
    return completions;
}

} // namespace plotc::ide
