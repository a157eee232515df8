#include "strings/markup.hpp"

#include "base/unicode.hpp"

#include <fmt/core.h>
#include <set>

namespace plotc {
namespace {

/// The words that one choice of forms gives.
struct Reading {
    std::string text;
    std::vector<std::uint32_t> origins; ///< For each byte, where it is in the message.
};

/// Takes the `turn`-th form at each choice, so that as many turns as there are forms go through all of them.
void add_reading(const Message& message, std::size_t turn, Reading& reading) { // NOLINT(misc-no-recursion)
    for (const MessagePart& part : message) {
        if (part.is == MessagePart::Is::Forms) {
            // In the order of their names, so that two choices by one variable agree however they are written.
            std::vector<const MessageForm*> forms;
            std::ranges::transform(part.forms, std::back_inserter(forms),
                                   [](const MessageForm& form) { return &form; });
            std::ranges::sort(forms, {}, &MessageForm::key);
            add_reading(forms[turn % forms.size()]->body, turn / forms.size(), reading);
            continue;
        }
        const std::string_view words = part.is == MessagePart::Is::Words ? std::string_view(part.text) : "0";
        reading.text += words;
        for (std::uint32_t i = 0; i < words.size(); ++i) {
            reading.origins.push_back(part.slice.begin + i);
        }
    }
}

std::size_t count_turns(const Message& message) { // NOLINT(misc-no-recursion)
    constexpr std::size_t most_turns = 256;
    std::size_t turns = 1;
    for (const MessagePart& part : message) {
        for (const MessageForm& form : part.forms) {
            turns = std::max(turns, std::min(most_turns, part.forms.size() * count_turns(form.body)));
        }
    }
    return turns;
}

struct MarkupTag {
    std::string name; ///< In lower case, after its opening bracket: `<color`. Just `[` for `[/]`, which closes all.
    bool closes = false;
    std::string written;
    Slice slice;
};

std::optional<MarkupTag> read_tag(std::string_view text) {
    constexpr std::size_t longest_tag = 512;
    const std::size_t end = text.substr(0, longest_tag).find_first_of(text.front() == '<' ? "<>" : "[]", 1);
    if (end == std::string_view::npos || text[end] == text.front()) {
        return std::nullopt;
    }
    std::string_view inside = text.substr(1, end - 1);
    MarkupTag tag{std::string(1, text.front()), inside.starts_with('/'), std::string(text.substr(0, end + 1))};
    inside.remove_prefix(tag.closes ? 1 : 0);
    const std::string_view word = take_while(inside, [](char32_t c) { return is_name_part(c) || c == '-'; });
    const std::string_view rest = trim(inside.substr(word.size()));
    if (tag.name == "<" && inside.starts_with('#')) {
        tag.name += "color"; // TextMesh Pro's short form
        return tag;
    }
    tag.name += fold_case_utf8(word);
    const bool is_tag =
        is_letter(first_point(word).value) && (rest.empty() || rest.find('=') != std::string_view::npos);
    return (is_tag && !rest.ends_with('/')) || tag.written == "[/]" ? std::optional(tag) : std::nullopt;
}

using TagRun = std::vector<MarkupTag>;

std::vector<TagRun> find_tag_runs(const Message& message) {
    std::vector<TagRun> runs(count_turns(message));
    for (std::size_t turn = 0; turn < runs.size(); ++turn) {
        Reading reading;
        add_reading(message, turn, reading);
        const std::string_view text = reading.text;
        for (std::size_t at = text.find_first_of("<["); at != std::string_view::npos;
             at = text.find_first_of("<[", at + 1)) {
            if (std::optional<MarkupTag> tag = read_tag(text.substr(at))) {
                tag->slice = {reading.origins[at],
                              std::max(reading.origins[at], reading.origins[at + tag->written.size() - 1]) + 1};
                runs[turn].push_back(std::move(*tag));
            }
        }
    }
    return runs;
}

struct Imbalance {
    enum class Is : std::uint8_t { Unopened, Crossed, Unclosed };
    Is is;
    const MarkupTag* tag;
};

std::vector<Imbalance> find_imbalances(const std::vector<TagRun>& runs, const std::set<std::string>& paired) {
    std::vector<Imbalance> found;
    for (const TagRun& run : runs) {
        std::vector<const MarkupTag*> open;
        for (const MarkupTag& tag : run) {
            const auto partner = std::ranges::find(open.rbegin(), open.rend(), tag.name, &MarkupTag::name);
            if (tag.name == "[") {
                std::erase_if(open, [](const MarkupTag* each) { return each->name.starts_with('['); });
            } else if (!tag.closes && paired.contains(tag.name)) {
                open.push_back(&tag);
            } else if (tag.closes && partner == open.rend()) {
                found.push_back({Imbalance::Is::Unopened, &tag});
            } else if (tag.closes) {
                if (partner != open.rbegin()) {
                    found.push_back({Imbalance::Is::Crossed, &tag});
                }
                open.erase(std::next(partner).base());
            }
        }
        for (const MarkupTag* tag : open) {
            found.push_back({Imbalance::Is::Unclosed, tag});
        }
    }
    // A tag that is left open also makes the next one that closes look crossed.
    std::stable_partition(found.begin(), found.end(),
                          [](const Imbalance& each) { return each.is != Imbalance::Is::Crossed; });
    return found;
}

/// The tags that need a partner: the usual styles, and any that either message closes.
std::set<std::string> find_paired(const std::vector<TagRun>& source, const std::vector<TagRun>& translation) {
    std::set<std::string> paired{"<b",  "<i",      "<u", "<s", "<color", "<size",
                                 "<em", "<strong", "[b", "[i", "[u",     "[color"};
    for (const std::vector<TagRun>* runs : {&source, &translation}) {
        for (const TagRun& run : *runs) {
            const bool closes_all = std::ranges::count(run, "[", &MarkupTag::name) > 0;
            for (const MarkupTag& tag : run) {
                if (tag.closes || (closes_all && tag.name.starts_with('['))) {
                    paired.insert(tag.name);
                }
            }
        }
    }
    return paired;
}

MessageMistake describe_imbalance(const Imbalance& imbalance) {
    const MarkupTag& tag = *imbalance.tag;
    if (imbalance.is == Imbalance::Is::Unclosed) {
        return {tag.slice, fmt::format("this `{}` is never closed", tag.written),
                fmt::format("add `{}/{}{}` where its effect ends", tag.name.front(), tag.name.substr(1),
                            tag.written.back())};
    }
    if (imbalance.is == Imbalance::Is::Unopened) {
        return {tag.slice, fmt::format("this `{}` closes a tag that is not open", tag.written),
                "put the opening tag before it, spelt as in the source, or remove it"};
    }
    return {tag.slice, fmt::format("this `{}` comes before the end of a tag that was opened inside it", tag.written),
            "close the inner tag first, as in `<b><i>...</i></b>`"};
}

} // namespace

std::optional<MessageMistake> find_unbalanced_markup(const Message& source, const Message& translation) {
    bool has_bracket = false;
    for_each_part(translation,
                  [&](const MessagePart& part) { has_bracket |= part.text.find_first_of("<[") != std::string::npos; });
    if (!has_bracket) {
        return std::nullopt;
    }
    const std::vector<TagRun> source_runs = find_tag_runs(source);
    const std::vector<TagRun> runs = find_tag_runs(translation);
    const std::set<std::string> paired = find_paired(source_runs, runs);
    std::set<std::pair<Imbalance::Is, std::string>> excused;
    for (const Imbalance& imbalance : find_imbalances(source_runs, paired)) {
        excused.emplace(imbalance.is, imbalance.tag->name);
    }
    for (const Imbalance& imbalance : find_imbalances(runs, paired)) {
        if (!excused.contains({imbalance.is, imbalance.tag->name})) {
            return describe_imbalance(imbalance);
        }
    }
    return std::nullopt;
}

} // namespace plotc
