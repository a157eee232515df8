#include "edit/kept_translations.hpp"

#include "base/unicode.hpp"
#include "edit/uses.hpp"
#include "strings/extra_values.hpp"
#include "strings/message.hpp"

#include <fmt/core.h>
#include <map>
#include <unordered_map>

namespace plotc {
namespace {

struct Rewording {
    Slice slice; ///< In a message.
    std::string words;
};

/// With `is_whole`, only where it is no part of a longer word, or of `&lt;` and its kin.
std::vector<std::uint32_t> offsets_of(std::string_view text, std::string_view word, bool is_whole) {
    std::vector<std::uint32_t> offsets;
    for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
        const char32_t before = last_point(text.substr(0, at)).value;
        if (!is_whole || !(before == '&' || is_name_part(before) ||
                           is_name_part(first_point(text.substr(at + word.size())).value))) {
            offsets.push_back(static_cast<std::uint32_t>(at));
        }
    }
    return offsets;
}

/// Where a name of `text` is in `written`, which holds that text escaped, quoted or wrapped. If both have the name as
/// many times, the n-th in one is the n-th in the other.
std::optional<std::uint32_t> find_written(std::string_view written, std::string_view text, Slice name) {
    const std::string_view word = text.substr(name.begin, name.size());
    for (const bool is_whole : {true, false}) {
        const std::vector<std::uint32_t> read = offsets_of(text, word, is_whole);
        const std::vector<std::uint32_t> found = offsets_of(written, word, is_whole);
        const auto n = static_cast<std::size_t>(std::ranges::find(read, name.begin) - read.begin());
        if (read.size() == found.size() && n < found.size()) {
            return found[n];
        }
    }
    return std::nullopt;
}

std::string as_po_string(std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        const std::size_t special = std::string_view("\\\"\n\r\t").find(c);
        escaped += special == std::string_view::npos ? std::string(1, c) : std::string{'\\', "\\\"nrt"[special]};
    }
    return escaped;
}

class TranslationKeeper {
  public:
    TranslationKeeper(const Compilation& before, const Compilation& after, const Counterparts& pairs,
                      Proposal& proposal)
        : story_(before.story), sources_(before.project.sources), proposal_(proposal),
          old_(take_inventory(before.story, sources_)), now_(take_inventory(after.story, after.project.sources)) {
        std::unordered_map<TextId, const PlayerString*> by_text;
        for (const PlayerString& string : now_) {
            by_text.emplace(string.text, &string);
        }
        const auto add = [&](const std::string& id, const PlayerString& string) {
            if (const auto found = by_text.find(pairs.texts[string.text]); found != by_text.end()) {
                by_id_.try_emplace(id, &string, found->second);
            }
        };
        // A present id wins over a former one, as it does in matching.
        std::ranges::for_each(old_, [&](const PlayerString& string) { add(string.id, string); });
        for (const PlayerString& string : old_) {
            std::ranges::for_each(string.former_ids, [&](const std::string& id) { add(id, string); });
        }
    }

    void keep(FileId file) {
        Diagnostics reported_by_check;
        const Catalog catalog = read_catalog(sources_[file], file, reported_by_check);
        if (!catalog.is_whole) {
            proposal_.notes.push_back(
                {{file, {}}, "This file cannot be read wholly, so some translations may be left as they were."});
        }
        for (const CatalogEntry& entry : catalog.entries) {
            if (const auto found = by_id_.find(entry.id); found != by_id_.end() && !entry.is_obsolete) {
                keep(entry, *found->second.first, *found->second.second);
            }
        }
    }

  private:
    void keep(const CatalogEntry& entry, const PlayerString& old, const PlayerString& now) {
        if (entry.id == old.id && entry.id != now.id && std::ranges::count(now.former_ids, entry.id) == 0) {
            rewrite(entry.id_span, entry.id, {{{0, static_cast<std::uint32_t>(entry.id.size())}, now.id}});
        }
        if (entry.source) {
            rewrite(entry.source_span, *entry.source, reword(*entry.source, old, now));
        }
        rewrite(entry.translation_origin.whole, entry.translation, reword(entry.translation, old, now));
    }

    bool is_renamed(Symbol::Is is, std::uint32_t index) const {
        return proposal_.renaming && proposal_.renaming->symbol == Symbol{is, index};
    }

    bool is_renamed(ExtraValue value) const {
        const auto* variable = std::get_if<VariableId>(&value);
        return variable != nullptr ? is_renamed(Symbol::Is::Variable, raw(*variable))
                                   : is_renamed(Symbol::Is::Parameter, raw(std::get<ParameterId>(value)));
    }

    /// Whether the form `key` of a `select` by a value of `type` is for the case or the actor that is renamed.
    bool is_renamed_form(const Type& type, const std::string& key) const {
        const std::optional<Renaming>& renaming = proposal_.renaming;
        if (!renaming || key != renaming->old_name) {
            return false;
        }
        return renaming->symbol.is == Symbol::Is::Case
                   ? type.kind == Kind::Enum && EnumId{type.which} == enum_of_case(story_, renaming->symbol.index)
                   : type.kind == Kind::Actor && renaming->symbol.is == Symbol::Is::Actor;
    }

    std::vector<Rewording> reword(std::string_view text, const PlayerString& old, const PlayerString& now) const {
        std::vector<Rewording> found;
        const std::variant<Message, MessageMistake> parsed =
            parse_message(text.find('{') == std::string_view::npos ? "" : text);
        if (parsed.index() != 0 || old.arguments.size() != now.arguments.size()) {
            return found;
        }
        for_each_part(std::get<Message>(parsed), [&](const MessagePart& part) {
            if (part.is != MessagePart::Is::Name && part.is != MessagePart::Is::Forms) {
                return;
            }
            Type type;
            std::string name = part.text;
            if (const auto argument = std::ranges::find(old.arguments, part.text, &MessageArgument::name);
                argument != old.arguments.end()) {
                name = now.arguments[static_cast<std::size_t>(argument - old.arguments.begin())].name;
                // Yarn shows an enum as its case's value.
                type = argument->variable != none<VariableId> ? story_.bundle.variables[argument->variable].type
                                                              : argument->type;
            } else {
                std::optional<ExtraValue> extra = find_extra(story_, old, part.text);
                extra = extra ? extra : find_renamed_extra(story_, old, part.text);
                name = extra && proposal_.renaming && is_renamed(*extra) ? proposal_.renaming->new_name : name;
                type = extra ? type_of(story_.bundle, *extra) : type;
            }
            if (name != part.text) {
                found.push_back({part.slice, name});
            }
            for (const MessageForm& form : part.forms) {
                if (proposal_.renaming && part.chooser == Chooser::Select && is_renamed_form(type, form.key)) {
                    found.push_back({form.slice, proposal_.renaming->new_name});
                }
            }
        });
        std::ranges::sort(found, {}, [](const Rewording& each) { return each.slice.begin; });
        return found;
    }

    /// The file holds `text` at `where`. What cannot be changed there is left for `require_translations` to find.
    void rewrite(Span where, std::string_view text, const std::vector<Rewording>& rewordings) {
        const SourceFile& file = sources_[where.file];
        Edits edits;
        std::string whole;
        std::uint32_t copied = 0;
        for (const Rewording& each : rewordings) {
            if (const std::optional<std::uint32_t> at = find_written(file.view(where.slice()), text, each.slice)) {
                const std::uint32_t begin = where.begin + *at;
                edits.push_back({{where.file, {begin, begin + each.slice.size()}}, each.words});
            }
            whole.append(text.substr(copied, each.slice.begin - copied)).append(each.words);
            copied = each.slice.end;
        }
        if (edits.size() == rewordings.size()) {
            append(proposal_.edits, std::move(edits));
        } else if (catalog_format(file.path) == CatalogFormat::Po) { // Its tools wrap Chinese in the middle of a name.
            proposal_.edits.push_back({where, as_po_string(whole.append(text.substr(copied)))});
        }
    }

    const Story& story_;
    const Sources& sources_;
    Proposal& proposal_;
    const Inventory old_;
    const Inventory now_;
    std::unordered_map<std::string, std::pair<const PlayerString*, const PlayerString*>> by_id_;
};

/// Whether both choose by the same variables and parameters. A move changes none of their names.
bool has_same_extras(const Bundle& old, CodeId was, const Bundle& now, CodeId is, bool keeps_order) {
    for (; was != none<CodeId> && is != none<CodeId>; was = following(was), is = following(is)) {
        if (old.code[was].op != now.code[is].op || (keeps_order && old.code[was].a != now.code[is].a)) {
            return false;
        }
        if (old.code[was].op == Op::Done) {
            return true;
        }
    }
    return was == is;
}

} // namespace

bool keep_translations(const Compilation& before, const Compilation& after, const Counterparts& pairs,
                       Proposal& proposal) {
    if (before.project.locales.empty()) {
        return false;
    }
    const std::size_t edits = proposal.edits.size();
    TranslationKeeper keeper(before, after, pairs, proposal);
    for (const LocaleFile& locale : before.project.locales) {
        if (locale.file != none<FileId>) {
            keeper.keep(locale.file);
        }
    }
    return proposal.edits.size() > edits;
}

void require_translations(const Compilation& before, const Compilation& after, const Counterparts& pairs,
                          Proposal& proposal) {
    const Bundle& old = before.story.bundle;
    const Bundle& now = after.story.bundle;
    for (std::size_t i = 0; i < old.locales.size(); ++i) {
        for (const Translation& was : old.locales[i].translations) {
            const TextId text = pairs.texts[was.text];
            const Translation* is = text == none<TextId> ? &was : now.locales.at(i).find(text);
            if (is == &was ||
                (is != nullptr && has_same_extras(old, was.extra, now, is->extra, proposal.renaming.has_value()))) {
                continue;
            }
            const FileId file = before.project.locales[i].file;
            const std::string id = old.spell(old.texts[was.text].id);
            // In Yarn, the name of a speaker is itself a string to translate.
            if (proposal.renaming && proposal.renaming->symbol.is == Symbol::Is::Speaker &&
                old.texts[was.text].pattern != now.texts[text].pattern) {
                proposal.notes.push_back({{file, {}},
                                          fmt::format("The new name needs translating into `{}`; "
                                                      "`plotc strings export` marks it for review.",
                                                      old.locales[i].name)});
                continue;
            }
            proposal.refuse(
                fmt::format("the translation of `{}` in {} would no longer fit", id, before.project.sources[file].path),
                "look at the names in its braces; change them, or choose another name");
        }
    }
}

} // namespace plotc
