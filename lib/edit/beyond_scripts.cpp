#include "edit/beyond_scripts.hpp"

#include "base/unicode.hpp"
#include "driver/recordings.hpp"
#include "edit/uses.hpp"
#include "strings/message.hpp"
#include "strings/wordings.hpp"

#include <fmt/core.h>
#include <set>

namespace plotc {
namespace {

class GameNoter {
  public:
    GameNoter(const Compilation& compilation, const Renaming& renaming, std::span<const Reference> uses,
              Proposal& proposal)
        : compilation_(compilation), story_(compilation.story), bundle_(story_.bundle), host_(compilation.project.host),
          symbol_(renaming.symbol), old_(renaming.old_name), new_(renaming.new_name), uses_(uses),
          notes_(proposal.notes) {}

    void run() {
        using Is = Symbol::Is;
        switch (symbol_.is) {
        case Is::Command: note_definitions(host_.defined.commands, "carry out the command"); break;
        case Is::Function: note_definitions(host_.defined.functions, "provide the function"); break;
        case Is::Variable: note_variable(bundle_.variables[VariableId{symbol_.index}]); break;
        case Is::Node: note_node(NodeId{symbol_.index}); break;
        case Is::Instance: note_if("starts", old_, new_); break;
        case Is::Speaker: note_speaker(); break;
        case Is::Actor: note_actor(); break;
        case Is::Case: note_case(); break;
        case Is::Animator: note_if("reports the states of", old_, new_); break;
        case Is::Parameter:
        case Is::Enum:
        case Is::Assets:
        case Is::Id: break;
        }
    }

  private:
    void note_must(std::string_view deed, std::string_view sign = "", Span where = {}) {
        notes_.push_back({where, fmt::format("The game's code must now {0} `{1}{2}`, in place of `{1}{3}`.", deed, sign,
                                             new_, old_)});
    }

    void note_if(std::string_view deed, std::string_view old, std::string_view now) {
        notes_.push_back({{}, fmt::format("If the game's code {} `{}`, change that to `{}`.", deed, old, now)});
    }

    void note_definitions(const std::vector<yarn::Definition>& definitions, std::string_view deed) {
        const auto found = std::ranges::find(definitions, old_, &yarn::Definition::name);
        const bool is_shown = found != definitions.end() && compilation_.project.sources.contains(found->span.file);
        note_must(deed, "", is_shown ? found->span : Span());
    }

    void note_variable(const Variable& variable) {
        const std::string sign = full_symbol_name(compilation_, symbol_).starts_with('$') ? "$" : "";
        const auto is_listed = [&](const std::string& name) { return name == old_ || name == "$" + old_; };
        if (variable.storage == Storage::Extern || story_.set_by_game.contains(VariableId{symbol_.index}) ||
            (variable.graph == none<GraphId> && std::ranges::any_of(story_.game.sets, is_listed))) {
            note_must("set", sign);
        } else if (variable.storage == Storage::Param) {
            note_if("or a scene overrides", old_, new_);
        } else if (variable.parameters.empty()) {
            note_if("reads or sets", sign + old_, sign + new_);
        }
    }

    void note_node(NodeId id) {
        const Node& node = bundle_.nodes[id];
        if (!bundle_.is_in_yarn(id)) {
            const std::string graph = bundle_.name_of(node.graph) + ".";
            const bool is_linked = std::ranges::count(uses_, NameRole::Links, &Reference::role) > 0;
            const auto starts_here = [&](const Entry& entry) { return entry.link.node == id; };
            // A root is started by the name of its graph.
            if (id != bundle_.graphs[node.graph].nodes.first &&
                (!is_linked || std::ranges::any_of(bundle_.entries, starts_here))) {
                note_if("starts", graph + old_, graph + new_);
            }
            return;
        }
        if (std::ranges::count(host_.started_nodes, old_) > 0) {
            notes_.push_back(
                {{}, fmt::format("The game's code or scenes must now start `{}`, in place of `{}`.", new_, old_)});
        } else {
            note_if("starts", old_, new_);
        }
        note_strings();
    }

    /// Yarn can jump to a title that is kept in a variable, and only the writer knows which strings are titles.
    void note_strings() {
        for (const yarn::Script& script : compilation_.yarn_scripts) {
            const SourceFile& file = compilation_.project.sources[script.file];
            for (const yarn::Term& term : script.terms) {
                const Span words(script.file, without_quotes(file, term.slice));
                if (term.is == yarn::Term::Is::String && file.view(words.slice()) == old_ &&
                    !std::ranges::binary_search(uses_, words, {}, &Reference::span)) {
                    notes_.push_back({words, fmt::format("This text is left as it is. If it stands for the node, "
                                                         "change it to `{}`.",
                                                         new_)});
                }
            }
        }
    }

    void note_speaker() {
        note_if("picks a portrait or a voice by the speaker", old_, new_);
        const bool is_in_yarn = std::ranges::any_of(uses_, [&](const Reference& use) {
            return compilation_.project.sources[use.span.file].language == Language::Yarn;
        });
        if (is_in_yarn || bundle_.speakers[SpeakerId{symbol_.index}].shown_name == none<CodeId>) {
            notes_.push_back({{}, fmt::format("Players will now read `{}` as this speaker's name.", new_)});
        }
    }

    void note_actor() {
        note_must("know the actor as");
        notes_.push_back({{},
                          fmt::format("A save that was made while `{}` had been created or moved holds it under "
                                      "that name still.",
                                      old_)});
        // Only the forms for an actor that is declared are among its uses.
        for (const Ast& ast : symbol_.index < bundle_.actors.size() ? std::span<const Ast>() : compilation_.asts) {
            const SourceFile& file = compilation_.project.sources[ast.file];
            for (const Term& term : ast.terms) {
                if (term.is == Term::Is::FormStart && trim(file.view({term.slice.begin, term.slice.end - 1})) == old_) {
                    notes_.push_back({{ast.file, term.slice},
                                      fmt::format("If this form is for the actor, change its name to `{}`.", new_)});
                }
            }
        }
    }

    void note_case() {
        note_if("names the case", old_, new_);
        const EnumId type = enum_of_case(story_, symbol_.index);
        for (const PlayerString& string : take_inventory(story_, compilation_.project.sources)) {
            const std::variant<Message, MessageMistake> message =
                parse_message(string.has_placeholder() ? std::string_view(string.message) : "");
            bool shows_case = false;
            const auto look_at = [&](const MessagePart& part) {
                const auto value = std::ranges::find(string.arguments, part.text, &MessageArgument::name);
                shows_case |= part.is == MessagePart::Is::Name && value != string.arguments.end() &&
                              (value->type.kind == Kind::Enum || value->type.kind == Kind::Set) &&
                              EnumId{value->type.which} == type;
            };
            if (const auto* parts = std::get_if<Message>(&message)) {
                for_each_part(*parts, look_at);
            }
            if (shows_case) {
                notes_.push_back({string.span, fmt::format("Text such as this shows a case by its name, so players "
                                                           "will now read `{}`.",
                                                           new_)});
                return;
            }
        }
    }

    const Compilation& compilation_;
    const Story& story_;
    const Bundle& bundle_;
    const yarn::Host& host_;
    Symbol symbol_;
    const std::string& old_;
    const std::string& new_;
    std::span<const Reference> uses_;
    std::vector<Note>& notes_;
};

/// What may follow the line's id in the name of a recording, in any language.
std::set<std::string> recording_suffixes(const Bundle& bundle, const PlayerString& line) {
    std::set<std::string> suffixes{""};
    std::vector<std::string_view> patterns{bundle.texts[line.text].pattern};
    for (const Locale& locale : bundle.locales) {
        if (const Translation* translation = locale.find(line.text)) {
            patterns.push_back(translation->pattern);
        }
    }
    for (const std::string_view pattern :
         line.has_varying_text() ? std::span(patterns) : std::span<std::string_view>()) {
        for (const SpokenWording& wording :
             list_wordings(bundle, line, pattern).value_or(std::vector<SpokenWording>())) {
            suffixes.insert(wording.suffix);
        }
    }
    return suffixes;
}

} // namespace

void note_what_game_must_change(const Compilation& compilation, const Renaming& renaming,
                                std::span<const Reference> uses, Proposal& proposal) {
    GameNoter(compilation, renaming, uses, proposal).run();
}

void rename_file(const FileSystem& files, const std::string& from, const std::string& to, Proposal& proposal) {
    for (const std::string ending : {"", ".meta"}) {
        if (!ending.empty() && files.kind_of(from + ending) != FileKind::File) {
            continue;
        }
        if (files.kind_of(to + ending) != FileKind::Missing && caseless_path(from) != caseless_path(to)) {
            proposal.refuse(fmt::format("there is already a file {}", files.shown_path(to + ending)),
                            "move it away, or choose another name");
        }
        proposal.renames.push_back({from + ending, to + ending});
    }
}

void rename_recordings(const Compilation& compilation, const Renaming& renaming, Proposal& proposal) {
    const Project& project = compilation.project;
    if (renaming.symbol.is != Symbol::Is::Speaker || !project.config.voice) {
        return;
    }
    std::set<std::string> locales{script_locale(project.config)};
    std::ranges::for_each(project.config.locales, [&](const ListedLocale& listed) { locales.insert(listed.name); });
    std::set<std::string> renamed;
    const std::string& pattern = project.config.voice->pattern;
    for (const PlayerString& line : take_inventory(compilation.story, project.sources)) {
        if (line.speaker != renaming.old_name) {
            continue;
        }
        PlayerString now = line;
        now.speaker = renaming.new_name;
        for (const std::string& suffix : recording_suffixes(compilation.story.bundle, line)) {
            for (const std::string& locale : locales) {
                const std::string from = join_path(project.root, recording_path(pattern, locale, line, suffix));
                const std::string to = join_path(project.root, recording_path(pattern, locale, now, suffix));
                if (from != to && project.file_system->kind_of(from) == FileKind::File && renamed.insert(from).second) {
                    rename_file(*project.file_system, from, to, proposal);
                }
            }
        }
    }
}

} // namespace plotc
