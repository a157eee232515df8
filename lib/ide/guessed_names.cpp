// The compiler stops reading a line at its first mistake, but the writer still sees names on it. These are looked up by
// their spelling and their place alone, and only what the project or the language really has is taken.
#include "ide/description.hpp"
#include "ide/mentions.hpp"
#include "plotc/yarn.hpp"
#include "sema/speech.hpp"

namespace plotc::ide {
namespace {

class NameGuesser {
  public:
    explicit NameGuesser(LineMentions& found)
        : found_(found), trees_(found.trees), story_(trees_.story), names_(story_.names) {}

    void run() {
        const Slice lines = found_.lines;
        for (const Statement& statement : rows_in(trees_.ast.statements, lines, &Statement::line)) {
            guess_statement(statement);
        }
        for (const playtest::WrittenStep& step : rows_in(trees_.tests.steps, lines, &playtest::WrittenStep::line)) {
            guess_step(step);
        }
        // The target of a link with arguments is written as a call, and must not be taken for a function.
        found_.settle();
        for (const Term& term : rows_in(trees_.ast.terms, lines, &Term::slice)) {
            guess_term(term);
        }
        for (const yarn::Statement& statement : rows_in(trees_.script.statements, lines, &yarn::Statement::whole)) {
            guess_yarn_statement(statement);
        }
        for (const yarn::Term& term : rows_in(trees_.script.terms, lines, &yarn::Term::slice)) {
            if (term.is == yarn::Term::Is::Call) {
                guess_function(yarn::called_name(trees_.view(term.slice)));
            }
        }
    }

  private:
    template <class Id> bool take(Symbol::Is is, const Id* id, Slice slice, NameRole role = NameRole::Reads) {
        if (id != nullptr) {
            found_.add({is, raw(*id)}, slice, role);
        }
        return id != nullptr;
    }

    const GraphScope* scope_of(const InstanceId* instance) const {
        const GraphId graph = instance != nullptr ? story_.bundle.instances[*instance].graph : none<GraphId>;
        return graph != none<GraphId> ? &names_.graphs[graph] : nullptr;
    }

    const NodeId* titled(std::string_view title) const {
        const GraphScope* yarn = scope_of(names_.instances.find(yarn_graph_name));
        return yarn != nullptr ? yarn->nodes.find(title) : nullptr;
    }

    void guess_link(Slice written, NameRole role) {
        if (!found_.is_free(written)) {
            return;
        }
        const DottedName parts = split_at_dot(trees_.file, written);
        const std::string_view name = trees_.view(parts.name);
        if (!parts.owner.empty()) {
            const InstanceId* owner = names_.instances.find(trees_.view(parts.owner));
            const GraphScope* scope = scope_of(owner);
            take(Symbol::Is::Instance, owner, parts.owner, role);
            take(Symbol::Is::Node, scope != nullptr ? scope->nodes.find(name) : nullptr, parts.name, role);
            return;
        }
        const NodeId* own = trees_.graph != none<GraphId> ? names_.graphs[trees_.graph].nodes.find(name) : nullptr;
        if (!take(Symbol::Is::Node, own, parts.name, role) &&
            !take(Symbol::Is::Instance, names_.instances.find(name), parts.name, role) &&
            !take(Symbol::Is::Node, titled(name), parts.name, role) && (name == "END" || name == "RETURN")) {
            found_.add(Mention::Is::BuiltIn, {Symbol::Is::Node}, std::string(name), parts.name, role);
        }
    }

    std::optional<ParameterId> parameter_named(Slice slice) const {
        const NodeSyntax* node = row_before(trees_.ast.nodes, slice.begin, &NodeSyntax::line);
        if (node == nullptr || trees_.graph == none<GraphId>) {
            return std::nullopt;
        }
        const Bundle& bundle = story_.bundle;
        const auto position = static_cast<std::uint32_t>(node - trees_.ast.nodes.data());
        for (const ParameterId id :
             bundle.nodes[following(bundle.graphs[trees_.graph].nodes.first, position)].parameters) {
            if (bundle.parameters[id].name == normal_name(trees_.view(slice))) {
                return id;
            }
        }
        return std::nullopt;
    }

    void guess_value(Slice written, NameRole role = NameRole::Reads) {
        if (!found_.is_free(written)) {
            return;
        }
        const DottedName parts = split_at_dot(trees_.file, written);
        const std::string_view name = trees_.view(parts.name);
        if (!parts.owner.empty()) {
            guess_member(parts, role);
        } else if (const std::optional<ParameterId> parameter = parameter_named(written)) {
            found_.add({Symbol::Is::Parameter, raw(*parameter)}, written, role);
        } else if (trees_.graph == none<GraphId> ||
                   !take(Symbol::Is::Variable, names_.graphs[trees_.graph].variables.find(name), written, role)) {
            take(Symbol::Is::Variable, names_.variables.find(name), written, role);
        }
    }

    void guess_member(DottedName parts, NameRole role) {
        const std::string_view name = trees_.view(parts.name);
        const Type* type = names_.types.find(trees_.view(parts.owner));
        const InstanceId* instance = names_.instances.find(trees_.view(parts.owner));
        if (type != nullptr && type->kind == Kind::Enum) {
            found_.add({Symbol::Is::Enum, type->which}, parts.owner);
            if (const auto index = names_.cases[EnumId{type->which}].find(name)) {
                found_.add({Symbol::Is::Case, story_.first_cases[EnumId{type->which}] + *index}, parts.name);
            }
        } else if (const GraphScope* scope = scope_of(instance)) {
            take(Symbol::Is::Instance, instance, parts.owner);
            take(Symbol::Is::Variable, scope->variables.find(name), parts.name, role);
        }
    }

    void guess_function(std::string_view name) {
        const Slice slice = trees_.slice_of(name);
        if (!found_.is_free(slice) || take(Symbol::Is::Function, names_.functions.find(name), slice)) {
            return;
        }
        const VariableId* let = names_.variables.find(name);
        const std::optional<Description> built_in = describe_built_in(name, trees_.file.language);
        if (let != nullptr && !story_.bundle.variables[*let].parameters.empty()) {
            take(Symbol::Is::Variable, let, slice);
        } else if (built_in && built_in->signature.starts_with("function")) {
            found_.add(Mention::Is::BuiltIn, {Symbol::Is::Function}, std::string(name), slice);
        }
    }

    bool is_on_broken_line(Slice slice) const {
        const Statement* statement = row_before(trees_.ast.statements, slice.begin, &Statement::line);
        return statement != nullptr && statement->body == Body::Broken && holds(statement->line, slice);
    }

    /// No type tells which enum is meant, so only one may have the case.
    void guess_case(Slice name) {
        std::vector<std::uint32_t> cases;
        for (const EnumId id : names_.cases.ids()) {
            if (const auto index = names_.cases[id].find(trees_.view(name))) {
                cases.push_back(story_.first_cases[id] + *index);
            }
        }
        take(Symbol::Is::Case, cases.size() == 1 ? cases.data() : nullptr, name);
    }

    void guess_term(const Term& term) {
        const std::string_view text = trees_.view(term.slice);
        if (term.is == Term::Is::Name || term.is == Term::Is::Member) {
            guess_value(term.slice);
            if (term.is == Term::Is::Name && is_on_broken_line(term.slice)) {
                guess_case(term.slice); // Of two guesses at one name, the first stays.
            }
        } else if (term.is == Term::Is::Call) {
            guess_function(trim(text.substr(0, text.find('('))));
        }
    }

    void guess_statement(const Statement& statement) {
        const std::string_view before =
            statement.name.empty() ? "" : trim(trees_.view({statement.line.begin, statement.name.begin}));
        if (before.ends_with("->")) {
            guess_link(statement.name, NameRole::Links);
        } else if (before.ends_with('~')) {
            guess_value(statement.name, NameRole::Writes);
        } else if (!statement.name.empty()) {
            if (found_.is_free(statement.name)) {
                take(Symbol::Is::Command, names_.commands.find(trees_.view(statement.name)), statement.name);
            }
        } else if (statement.body == Body::Broken) {
            const std::uint32_t past_sigil = statement.line.begin + (statement.sigil != Sigil::None ? 1 : 0);
            const std::uint32_t start = std::min(std::max(past_sigil, statement.guard_text.end), statement.line.end);
            if (const std::optional<Speech> speech = split_speech(trim(trees_.view({start, statement.line.end})))) {
                take(Symbol::Is::Speaker, names_.speakers.find(speech->name), trees_.slice_of(speech->name));
            }
        }
    }

    void guess_step(const playtest::WrittenStep& step) {
        using playtest::Does;
        if (step.by == playtest::By::Command) {
            guess_game_command(trees_.view(step.subject));
        } else if (step.does == Does::Set) {
            guess_value(step.subject, NameRole::Writes);
        } else if (step.does == Does::Start || step.does == Does::End ||
                   (is_claim(step.does) && step.does != Does::Always)) {
            guess_link(step.subject, NameRole::Reads);
        }
    }

    void guess_game_command(std::string_view name) {
        const Slice slice = trees_.slice_of(name);
        if (!found_.is_free(slice) || name.find('{') != std::string_view::npos) {
            return;
        }
        // Yarn has none of the commands that are built into .dlg and .plot.
        const CommandId* declared = names_.commands.find(name);
        if (declared != nullptr && !story_.bundle.commands[*declared].built_in) {
            take(Symbol::Is::Command, declared, slice);
        } else if (!trees_.compilation.yarn_scripts.empty()) {
            found_.add(Mention::Is::GameCommand, {Symbol::Is::Command}, std::string(name), slice);
        }
    }

    void guess_yarn_statement(const yarn::Statement& statement) {
        if (statement.is == yarn::Statement::Is::Command) {
            guess_game_command(take_while(trees_.view(statement.text), [](char32_t c) { return !is_blank(c); }));
        } else if (statement.is == yarn::Statement::Is::Broken || statement.is_unread) {
            guess_unread_yarn(trees_.view(statement.whole));
        }
    }

    /// Nothing of such a line is in the tree.
    void guess_unread_yarn(std::string_view text) {
        const auto is_word_part = [](char32_t c) { return !is_blank(c) && c != '>'; };
        const std::string_view inner = trim(text.substr(text.starts_with("<<") ? 2 : text.size()));
        const std::string_view word = take_while(inner, is_word_part);
        const std::string_view rest = trim(inner.substr(word.size()));
        if (word == "jump" || word == "detour") {
            const std::string_view title = take_while(rest, is_word_part);
            take(Symbol::Is::Node, titled(title), trees_.slice_of(title), NameRole::Links);
        } else if (names_.commands.find(word) != nullptr ||
                   !definitions_named(trees_.compilation, word, false).empty()) {
            guess_game_command(word);
        } else if (const std::size_t colon = text.find(':'); word.empty() && colon != std::string_view::npos) {
            const std::size_t sigil = text.starts_with("->") || text.starts_with("=>") ? 2 : 0;
            const std::string_view head = trim(text.substr(sigil, colon - sigil));
            const std::vector<Speaker>& speakers = story_.bundle.speakers.rows();
            if (const auto known = std::ranges::find(speakers, head, &Speaker::name); known != speakers.end()) {
                found_.add({Symbol::Is::Speaker, static_cast<std::uint32_t>(known - speakers.begin())},
                           trees_.slice_of(head));
            }
        }
        for (std::size_t at = text.find('$'); at != std::string_view::npos; at = text.find('$', at + 1)) {
            const std::string_view name = take_while(text.substr(at + 1), yarn::is_identifier_part);
            const bool is_set = word == "set" && text.data() + at == rest.data();
            take(Symbol::Is::Variable, names_.variables.find(name), trees_.slice_of(name),
                 is_set ? NameRole::Writes : NameRole::Reads);
        }
    }

    LineMentions& found_;
    const FileTrees& trees_;
    const Story& story_;
    const Names& names_;
};

} // namespace

void add_guessed_names(LineMentions& found) { NameGuesser(found).run(); }

} // namespace plotc::ide
