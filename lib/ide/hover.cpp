#include "ide/hover.hpp"

#include "ide/description.hpp"
#include "ide/extents.hpp"
#include "ide/mentions.hpp"
#include "project/assets.hpp"

#include <fmt/core.h>

namespace plotc::ide {
namespace {

constexpr std::size_t most_excerpt_lines = 6;
constexpr std::size_t most_excerpt_line_bytes = 200;

/// The first lines of `part` that are not blank, less the indent of the first.
std::string excerpt_of(const SourceFile& file, Slice part) {
    std::string excerpt;
    std::size_t count = 0;
    std::optional<Slice> line = file.line_at(part.begin);
    const std::string_view indent = take_while(file.view(*line), is_blank);
    for (; line && line->begin < part.end; line = line_below(file, *line)) {
        std::string_view text = trim_end(file.view(*line), is_gap);
        if (text.empty() || (file.language == Language::Yarn && text.starts_with("==="))) {
            continue;
        }
        excerpt += count > 0 ? "\n" : "";
        if (++count > most_excerpt_lines) {
            return excerpt + "…";
        }
        text.remove_prefix(text.starts_with(indent) ? indent.size() : 0);
        excerpt += shortened(text, most_excerpt_line_bytes);
    }
    return excerpt;
}

class HoverMaker {
  public:
    HoverMaker(const Compilation& compilation, const Mention& mention)
        : compilation_(compilation), project_(compilation.project), story_(compilation.story), bundle_(story_.bundle),
          mention_(mention), symbol_(mention.symbol), hover_{mention.span.slice()} {}

    Hover run() {
        switch (mention_.is) {
        case Mention::Is::Symbol: tell_of_symbol(); break;
        case Mention::Is::BuiltIn:
            take(describe_built_in(mention_.name, project_.sources[mention_.span.file].language)
                     .value_or(Description()));
            break;
        case Mention::Is::GameCommand: tell_of_game_command(); break;
        case Mention::Is::GameParameter: tell_of_game_parameter(); break;
        case Mention::Is::CreatedActor:
            hover_.signature = mention_.name + ": actor";
            say("It is not declared, so it is on stage only once a command has created it.");
            break;
        case Mention::Is::Asset:
            hover_.signature = fmt::format("{}: {}", mention_.name, story_.name_of(symbol_));
            hover_.excerpt = describe(compilation_, symbol_).signature;
            break;
        case Mention::Is::State: tell_of_state(); break;
        case Mention::Is::Controller:
            take(describe(compilation_, symbol_));
            count_states();
            break;
        }
        return std::move(hover_);
    }

  private:
    void take(Description description) {
        hover_.signature = std::move(description.signature);
        hover_.comment = std::move(description.comment);
        hover_.language = description.language;
    }

    void say(std::string fact) { hover_.facts.push_back(std::move(fact)); }
    Span declared() const { return story_.declared_at(symbol_.is, symbol_.index); }
    std::string_view name_of_file(Span span) const {
        return file_name(project_.files[written_span(project_, span).file].path);
    }

    void tell_of_symbol() {
        take(describe(compilation_, symbol_));
        const Declaration* syntax = declaration_of(compilation_, symbol_);
        if (syntax != nullptr && !syntax->items.empty()) {
            const Ast& ast = *tree_of(compilation_, declared().file);
            if (const Item& first = ast.items[syntax->items.begin]; first.depth > 0) {
                const SourceFile& file = project_.sources[ast.file];
                hover_.excerpt = excerpt_of(file, {first.line.begin, extent_of(file, ast, *syntax).end});
            }
        }
        bool is_declared = true;
        switch (symbol_.is) {
        case Symbol::Is::Speaker: is_declared = tell_of_speaker(); break;
        case Symbol::Is::Variable: is_declared = tell_of_variable(syntax != nullptr); break;
        case Symbol::Is::Command:
        case Symbol::Is::Function:
            tell_of_definitions(story_.name_of(symbol_), syntax != nullptr);
            is_declared = syntax != nullptr;
            break;
        case Symbol::Is::Node: tell_of_node(NodeId{symbol_.index}); break;
        case Symbol::Is::Instance:
            if (symbol_.index < bundle_.graphs.size() && !bundle_.graphs[GraphId{symbol_.index}].nodes.empty()) {
                quote_node(bundle_.graphs[GraphId{symbol_.index}].nodes.first);
            }
            break;
        case Symbol::Is::Enum: list_yarn_cases(); break;
        case Symbol::Is::Id: hover_.excerpt = excerpt_of(project_.sources[declared().file], declared().slice()); break;
        case Symbol::Is::Assets:
            say(fmt::format("It matches {}.", count_of(story_.names.assets[symbol_.index].size(), "file")));
            break;
        case Symbol::Is::Animator: count_states(); break;
        case Symbol::Is::Parameter: say("A parameter, which cannot be set."); break;
        case Symbol::Is::Actor:
        case Symbol::Is::Case: break;
        }
        if (is_declared && declared().exists() && declared().file != mention_.span.file) {
            say(fmt::format("Declared in {}.", name_of_file(declared())));
        }
    }

    /// This and the next give whether it is declared.
    bool tell_of_speaker() {
        const bool is_known = symbol_.index < story_.known_speakers;
        if (!is_known) {
            say(hover_.language == Language::Yarn
                    ? "A speaker, as Yarn takes all before a line's first colon for a name."
                    : "A speaker who is not declared.");
        } else if (!declared().exists()) {
            say("Built in.");
        }
        return is_known;
    }

    bool tell_of_variable(bool is_own) {
        const Variable& variable = bundle_.variables[VariableId{symbol_.index}];
        const std::string graph = variable.graph != none<GraphId> ? bundle_.name_of(variable.graph) : "";
        if (variable.storage == Storage::Extern) {
            say("The game sets it, and scripts only read it.");
        } else if (variable.storage == Storage::Local) {
            say(fmt::format("Each instance of {} has its own.", graph));
        } else if (variable.storage == Storage::Param) {
            say(fmt::format("An instance of {} can give it another value.", graph));
        } else if (variable.storage == Storage::Let && !is_own) {
            say("It is computed each time it is read, and cannot be set.");
        } else if (std::ranges::find(story_.game.sets, variable.name) != story_.game.sets.end()) {
            say("The game sets it too.");
        }
        const bool is_declared = is_own || hover_.signature.starts_with("<<");
        if (!is_declared) {
            say("It is not declared, so its type comes from how it is used.");
        }
        return is_declared;
    }

    void tell_of_definitions(std::string_view name, bool is_declared) {
        const bool is_function = symbol_.is == Symbol::Is::Function;
        const std::vector<const yarn::Definition*> all = definitions_named(compilation_, name, is_function);
        if (all.empty()) {
            if (!is_declared) {
                say(is_function ? "It is not declared, so its types come from how it is used." : "Built in.");
            }
            return;
        }
        const yarn::Definition& first = *all.front();
        if (first.takes_object && !is_declared) {
            say("Its target is the name of a GameObject.");
        }
        if (first.is_vague && !is_declared) {
            say("Its method was not found, so what it takes is not certain.");
        }
        if (first.span.exists()) {
            say(fmt::format("Defined in {}.", name_of_file(first.span)));
        }
        // Overloads are the game's own code; a .ysls.json would only say the same again in other words.
        std::vector<std::string> others;
        for (const yarn::Definition* other : all) {
            std::string signature = describe(compilation_, *other, is_function).signature;
            const bool is_same_source =
                first.span.exists() && other->span.exists() &&
                file_extension(name_of_file(other->span)) == file_extension(name_of_file(first.span));
            if (!is_declared && is_same_source && signature != hover_.signature && others.size() < most_excerpt_lines &&
                std::ranges::find(others, signature) == others.end()) {
                hover_.excerpt += (others.empty() ? "" : "\n") + signature;
                others.push_back(std::move(signature));
            }
        }
        if (!others.empty()) {
            say("The game has others of this name:");
        }
    }

    void tell_of_game_command() {
        const std::vector<const yarn::Definition*> all = definitions_named(compilation_, mention_.name, false);
        if (!all.empty()) {
            take(describe(compilation_, *all.front(), false));
            tell_of_definitions(mention_.name, false);
        } else {
            hover_.signature = "command " + mention_.name;
            say("No declaration of it was found, so its words go to the game as they are.");
        }
    }

    void tell_of_game_parameter() {
        const Description owner = describe(compilation_, symbol_);
        hover_.signature = mention_.name;
        for (const Slice slice : owner.parameters) {
            const std::string text = owner.signature.substr(slice.begin, slice.size());
            const std::string name = normal_name(text.substr(0, text.find(':')));
            if (name == mention_.name || name == "expose " + mention_.name) {
                hover_.signature = text;
            }
        }
        say(fmt::format("A parameter of {}.", story_.name_of(symbol_)));
    }

    void tell_of_state() {
        const Animator& animator = bundle_.animators[AnimatorId{symbol_.index}];
        hover_.signature = fmt::format("{}: state of {}", printable(mention_.name), animator.name);
        const auto state = std::ranges::find(animator.states, mention_.name, &AnimatorState::path);
        say(fmt::format("Its hash in Unity is {}.", state->hash));
    }

    void count_states() {
        say(fmt::format("It has {}.", count_of(bundle_.animators[AnimatorId{symbol_.index}].states.size(), "state")));
    }

    void list_yarn_cases() {
        constexpr std::size_t most_cases = 20;
        const std::vector<EnumCase>& cases = bundle_.enums[EnumId{symbol_.index}].cases;
        for (std::size_t i = 0; hover_.language == Language::Yarn && i < cases.size() && i <= most_cases; ++i) {
            hover_.excerpt += (i > 0 ? "\n" : "") + (i < most_cases ? fmt::format("<<case {}>>", cases[i].name) : "…");
        }
    }

    void tell_of_node(NodeId node) {
        // Each member of a Yarn node group has a title of its own to be asked about.
        const bool is_own_title = mention_.role == NameRole::Declares;
        const Span title = is_own_title ? mention_.span : story_.declared_at(node);
        quote_node_at(title);
        if (is_own_title && hover_.language == Language::Yarn && title != story_.declared_at(node)) {
            hover_.comment = comment_at(compilation_, title.file, title.begin);
        }
        if (const NodeId next = following(node); story_.nodes.contains(next) && story_.nodes[next].is_in_group &&
                                                 story_.declared_at(next) == story_.declared_at(node)) {
            const auto members = std::ranges::count_if(story_.references, [&](const Reference& reference) {
                return reference.role == NameRole::Declares && reference.symbol() == symbol_;
            });
            say(fmt::format("A group of {}, of which Yarn picks one.",
                            count_of(static_cast<std::size_t>(members), "node")));
        }
    }

    void quote_node(NodeId node) { quote_node_at(story_.declared_at(node)); }

    void quote_node_at(Span name) {
        const SourceFile& file = project_.sources[name.file];
        if (const yarn::Script* script = script_of(compilation_, name.file)) {
            const yarn::NodeSyntax* node = row_before(script->nodes, name.begin, &yarn::NodeSyntax::start);
            if (node != nullptr && !node->statements.empty()) {
                const Slice first = script->statements[node->statements.begin].whole;
                hover_.excerpt = excerpt_of(file, {first.begin, extent_of(file, *script, *node).end});
            }
        } else if (const Ast* ast = tree_of(compilation_, name.file)) {
            const NodeSyntax* node = row_before(ast->nodes, name.begin, &NodeSyntax::line);
            if (node != nullptr && !node->statements.empty()) {
                const Slice first = ast->statements[node->statements.begin].line;
                hover_.excerpt = excerpt_of(file, {first.begin, extent_of(file, *ast, *node).end});
                hover_.language = file.language;
            }
        }
    }

    const Compilation& compilation_;
    const Project& project_;
    const Story& story_;
    const Bundle& bundle_;
    const Mention& mention_;
    Symbol symbol_;
    Hover hover_;
};

} // namespace

std::optional<Hover> hover_at(const Compilation& compilation, FileId file, std::uint32_t offset) {
    const std::optional<Mention> mention = mention_at(compilation, file, offset);
    return mention ? std::optional(HoverMaker(compilation, *mention).run()) : std::nullopt;
}

} // namespace plotc::ide
