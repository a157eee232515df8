#include "strings/overtyping.hpp"

#include "base/spelling.hpp"
#include "base/unicode.hpp"

#include <fmt/core.h>
#include <set>
#include <unordered_map>
#include <unordered_set>

namespace plotc {
namespace {

/// A number that the letters of one alphabet share, near enough. Chinese, Japanese and Korean count as one.
char32_t alphabet_of(char32_t letter) {
    const bool is_latin = letter < 0x370 || (letter >= 0x1E00 && letter < 0x1F00);
    return is_latin ? 0 : std::min<char32_t>(letter, 0x2E80) / 0x80;
}

/// Calls `visit` with each word or, in the scripts from Thai on that write no spaces, each letter.
template <class Visit> void for_each_token(std::string_view text, const Visit& visit) {
    std::u32string word;
    for (const char32_t c : fold_case(text) + U' ') {
        const bool stands_alone = is_letter(c) && c >= 0xE00 && alphabet_of(c) != 0;
        if ((!is_letter(c) || stands_alone) && !word.empty()) {
            visit(std::exchange(word, {}));
        }
        if (stands_alone) {
            visit(std::u32string(1, c));
        } else if (is_letter(c)) {
            word += c;
        }
    }
}

class Vocabulary {
  public:
    explicit Vocabulary(const Inventory& inventory) {
        for (const PlayerString& string : inventory) {
            for_each_token(string.message, [&](std::u32string token) {
                alphabets_.insert(alphabet_of(token.front()));
                tokens_.insert(std::move(token));
            });
        }
    }

    bool lacks_letters_of(std::string_view text) const {
        return lacks_most(text,
                          [&](const std::u32string& token) { return alphabets_.contains(alphabet_of(token.front())); });
    }

    bool lacks_words_of(std::string_view text) const {
        return lacks_most(text, [&](const std::u32string& token) { return tokens_.contains(token); });
    }

  private:
    template <class Test> static bool lacks_most(std::string_view text, const Test& is_known) {
        std::size_t known = 0;
        std::size_t unknown = 0;
        for_each_token(text, [&](const std::u32string& token) { ++(is_known(token) ? known : unknown); });
        return unknown > known;
    }

    std::set<char32_t> alphabets_{0}; ///< Writers in any language leave a `TODO`.
    std::unordered_set<std::u32string> tokens_;
};

std::vector<const CatalogEntry*> find_changed_and_untranslated(const Inventory& inventory, const Catalog& catalog) {
    std::unordered_map<std::string_view, const CatalogEntry*> untranslated;
    for (const CatalogEntry& entry : catalog.entries) {
        if (entry.translation.empty() && entry.source && !entry.is_obsolete) {
            untranslated.emplace(entry.id, &entry);
        }
    }
    std::vector<const CatalogEntry*> changed;
    for (const PlayerString& string : inventory) {
        if (const auto found = untranslated.find(string.id);
            found != untranslated.end() && found->second->has_other_source(string.message)) {
            changed.push_back(found->second);
        }
    }
    return changed;
}

} // namespace

std::optional<CatalogDamage> find_overtyping(const Inventory& inventory, const Catalog& catalog) {
    // In the story's own alphabet, fewer may well be short lines that the writer replaced.
    constexpr std::size_t least_in_same_alphabet = 5;
    const std::vector<const CatalogEntry*> changed = find_changed_and_untranslated(inventory, catalog);
    if (changed.empty()) {
        return std::nullopt;
    }
    const Vocabulary story(inventory);
    std::vector<Span> foreign;
    bool has_other_letters = false;
    for (const CatalogEntry* entry : changed) {
        if (const std::string source = entry->source.value_or(""); story.lacks_words_of(source)) {
            foreign.push_back(entry->source_span);
            has_other_letters = has_other_letters || story.lacks_letters_of(source);
        }
    }
    if (!has_other_letters && (foreign.size() < least_in_same_alphabet || foreign.size() * 3 < changed.size() * 2)) {
        return std::nullopt;
    }
    return CatalogDamage{foreign.front(),
                         foreign.size() == 1
                             ? "a translation seems to have been typed over this source"
                             : fmt::format("translations seem to have been typed over {} sources, starting "
                                           "with this one",
                                           foreign.size()),
                         "move each into its entry's translation, and export again; if it is the story that was "
                         "rewritten, delete these entries"};
}

} // namespace plotc
