#include "ide/offers.hpp"

#include <set>

namespace plotc::ide::typing {
namespace {

/// Chinese and Japanese put nothing between words, so each of their letters may start one.
bool starts_inner_word(char32_t before, char32_t c) {
    constexpr char32_t first_of_east_asia = 0x2E80;
    return is_name_part(c) && c != '_' &&
           (!is_name_part(before) || before == '_' || c >= first_of_east_asia ||
            (is_lower(before) && is_letter(c) && !is_lower(c)));
}

bool needs_quotes(const Offering& offering, std::string_view name, Offered is) {
    const bool is_link = is == Offered::Node || is == Offered::Graph;
    switch (offering.reading.standing) {
    case Standing::InQuotes: return false;
    case Standing::InYarnWords: return take_while(name, [](char32_t c) { return !is_blank(c); }) != name;
    case Standing::InArguments:
        return name.find_first_of(",\"") != std::string_view::npos || name.find(" #") != std::string_view::npos;
    case Standing::InExpression:
        return offering.around.is_yarn() || !is_name_start(first_point(name).value) ||
               take_while(name, [&](char32_t c) { return is_name_part(c) || (is_link && c == '.'); }) != name;
    case Standing::Alone: break;
    }
    return take_while(name, [](char32_t c) { return is_link_part(c) || c == ' ' || c == '/'; }) != name;
}

} // namespace

void Offers::retype(std::string_view typed) {
    typed_ = typed;
    letters_ = is_ascii(typed) ? std::string(typed) : to_nfc(typed);
    folded_letters_ = fold_case(letters_);
}

void Offers::pass_over_sign() {
    const std::string_view whole = typed_;
    retype(whole.substr(1));
    typed_ = whole;
}

char32_t Offers::folded(char32_t c) {
    if (c < 0x80) {
        return c >= 'A' && c <= 'Z' ? c | 0x20U : c;
    }
    const auto [known, is_new] = lower_cases_.try_emplace(c);
    if (is_new) {
        std::string letter;
        append_utf8(letter, c);
        known->second = fold_case(letter).front();
    }
    return known->second;
}

std::optional<Offers::Match> Offers::match(std::string_view name, Matching how) {
    char32_t before = 0;
    for (std::size_t start = 0; start < name.size() && (start == 0 || how == Matching::AnyWord);) {
        const CodePoint first = first_point(name.substr(start));
        if (start == 0 || (folded(first.value) == folded_letters_.front() && starts_inner_word(before, first.value))) {
            std::size_t end = start;
            const bool is_match = std::ranges::all_of(folded_letters_, [&](char32_t wanted) {
                const CodePoint next = first_point(name.substr(end));
                end += next.size;
                return next.size > 0 && folded(next.value) == wanted;
            });
            if (is_match) {
                return Match{start > 0 ? Quality::InnerWord : (name == letters_ ? Quality::Whole : Quality::Start),
                             end};
            }
        }
        before = first.value;
        start += first.size;
    }
    return std::nullopt;
}

bool Offers::has_room(Quality quality, int rank) {
    const bool is_full = ++counts_[{quality, rank}] > max_completions;
    is_cut_ |= is_full;
    return !is_full;
}

void Offers::finish(Completions& completions) {
    std::ranges::stable_sort(candidates_, {}, [](const Candidate& one) { return std::pair(one.quality, one.rank); });
    std::set<std::pair<std::string, std::string>> shown;
    completions.is_cut = is_cut_;
    for (const Candidate& candidate : candidates_) {
        if (completions.items.size() == max_completions) {
            completions.is_cut = true;
            break;
        }
        CompletionItem item = candidate.make();
        // Every editor keeps an item whose filter starts with the very letters that were typed.
        item.filter = typed_.empty() ? item.label : std::string(typed_) + candidate.untyped;
        if (shown.emplace(item.label, item.plain()).second) {
            completions.items.push_back(std::move(item));
        }
    }
}

CompletionItem plain_item(std::string_view label, Offered is, std::string detail) {
    return {.label = std::string(label), .is = is, .detail = std::move(detail), .parts = {{std::string(label)}}};
}

CompletionItem described_item(std::string_view label, Offered is, Description description) {
    CompletionItem item = plain_item(label, is, std::move(description.signature));
    item.comment = std::move(description.comment);
    return item;
}

CompletionItem constant_item(const Offering& offering, std::string_view name, Offered is, std::string detail) {
    CompletionItem item = plain_item(name, is, std::move(detail));
    const bool is_quoted = needs_quotes(offering, name, is);
    std::string& text = item.parts.front().text = is_quoted ? "\"" : "";
    for (const char c : name) {
        text += c == '"' || c == '\\' || c == '{' || c == '}' ? "\\" : "";
        text += c;
    }
    text += is_quoted ? "\"" : "";
    return item;
}

bool add_placeholders(CompletionItem& item, const Callable& callable, std::string_view opener,
                      std::string_view separator, std::string_view closer) {
    std::size_t needed = callable.inputs.size();
    while (needed > 0 && callable.inputs[needed - 1].is_optional) {
        --needed;
    }
    for (std::size_t i = 0; i < needed; ++i) {
        if (i == 0) {
            item.parts.back().text += opener;
        } else {
            item.parts.push_back({std::string(separator)});
        }
        item.parts.push_back({callable.inputs[i].name.empty() ? "value" : callable.inputs[i].name, true});
    }
    if (needed > 0 && !closer.empty()) {
        item.parts.push_back({std::string(closer)});
    }
    return needed > 0;
}

bool is_on_line(const Surroundings& around, std::uint32_t compiled_line, Span span) {
    return span.exists() && span.file == around.buffer.file && span.begin >= compiled_line &&
           span.begin - compiled_line <= around.before.size() + around.after.size() + 1 &&
           around.compilation.project.sources[span.file].line_at(span.begin).begin == compiled_line;
}

} // namespace plotc::ide::typing
