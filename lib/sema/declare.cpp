// Enters every declared name in the symbol table. Types and values are left for later, as they may name what follows.
#include "sema/literals.hpp"
#include "sema/passes.hpp"
#include "sema/tags.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

class Declarer {
  public:
    Declarer(Analysis& analysis, const Ast& ast, const Declaration& syntax)
        : analysis_(analysis), bundle_(analysis.story.bundle), names_(analysis.story.names), ast_(ast),
          file_(analysis.sources[ast.file]), syntax_(syntax), name_(normal_name(unescape(file_.view(syntax.name)))),
          span_(ast.file, syntax.name) {}

    void run() {
        switch (syntax_.declares) {
        case Declares::Player:
        case Declares::Npc: declare_speaker(); break;
        case Declares::Enum: declare_enum(); break;
        case Declares::Var: declare_variable(Storage::Var); break;
        case Declares::Local: declare_variable(Storage::Local); break;
        case Declares::Let: declare_variable(Storage::Let); break;
        case Declares::Param: declare_variable(Storage::Param); break;
        case Declares::Extern: declare_variable(Storage::Extern); break;
        case Declares::Drive: declare_variable(Storage::Driven); break;
        case Declares::Command: declare_command(); break;
        case Declares::Function: declare_function(); break;
        case Declares::Actor: declare_actor(); break;
        case Declares::Assets: declare_assets(); break;
        case Declares::Instance: declare_instance(); break;
        case Declares::Animator: declare_animator(); break;
        case Declares::Dialogue:
        case Declares::Unknown: break;
        }
    }

  private:
    /// Reports the name if it means `first` already.
    template <class Id> bool is_taken(const Id* first, Symbol::Is is, std::string_view what) {
        if (first != nullptr) {
            analysis_.report_duplicate(what, name_, span_, analysis_.story.declared_at(is, raw(*first)));
        }
        return first != nullptr;
    }

    /// Reports the name if it is taken, and else gives it to `id`.
    template <class Id> bool claim(NameMap<Id>& names, Id id, Symbol::Is is, std::string_view what) {
        if (is_taken(names.add(name_, id), is, what)) {
            return false;
        }
        analysis_.add_declaration(is, span_);
        return true;
    }

    bool claim_type(Type type, Symbol::Is is) {
        if (const Type* first = names_.types.add(name_, type)) {
            return !is_taken(&first->which, first->kind == Kind::Enum ? Symbol::Is::Enum : Symbol::Is::Assets,
                             "a type");
        }
        analysis_.add_declaration(is, span_);
        return true;
    }

    void declare_speaker() {
        if (claim(names_.speakers, bundle_.speakers.next_id(), Symbol::Is::Speaker, "a speaker")) {
            bundle_.speakers.add({name_, syntax_.declares == Declares::Player});
            analysis_.speakers.add({&ast_, &syntax_});
        }
    }

    void declare_variable(Storage storage) {
        const bool is_owned = storage == Storage::Local || storage == Storage::Param;
        const GraphId graph = is_owned ? names_.graph_of_file[ast_.file] : none<GraphId>;
        const bool clashes =
            is_taken(names_.functions.find(name_), Symbol::Is::Function, "a function") ||
            (is_owned && is_taken(names_.variables.find(name_), Symbol::Is::Variable, "a project-wide variable"));
        // A clashing local is still declared: its file means it, and should not get errors about the other's type.
        if ((!clashes || is_owned) && claim(is_owned ? names_.graphs[graph].variables : names_.variables,
                                            bundle_.variables.next_id(), Symbol::Is::Variable, "a variable")) {
            if (is_owned && syntax_.value_text.empty() && !syntax_.broken) {
                names_.graphs[graph].required_params.push_back(bundle_.variables.next_id());
            }
            bundle_.variables.add({name_, storage, {}, graph, none<CodeId>, former_names(file_.view(syntax_.tags))});
            analysis_.variables.add({{&ast_, &syntax_}});
            if (!syntax_.items.empty() && storage == Storage::Let && !syntax_.broken) {
                bundle_.variables.rows().back().parameters = analysis_.add_parameters(ast_, syntax_.items, {});
            }
        }
        if (clashes) {
            names_.maybe_used.add(name_);
            names_.maybe_declared.add(name_);
        }
    }

    void declare_command() {
        if (claim(names_.commands, bundle_.commands.next_id(), Symbol::Is::Command, "a command")) {
            bundle_.commands.add({name_});
            analysis_.commands.add({{&ast_, &syntax_}});
        }
    }

    void declare_function() {
        if (is_taken(names_.variables.find(name_), Symbol::Is::Variable, "a variable")) {
            names_.maybe_declared.add(name_);
        } else if (claim(names_.functions, bundle_.functions.next_id(), Symbol::Is::Function, "a function")) {
            bundle_.functions.add({name_});
            analysis_.functions.add({{&ast_, &syntax_}});
        }
    }

    void declare_actor() {
        if (const auto [index, is_new] = names_.actors.add(name_);
            !is_taken(is_new ? nullptr : &index, Symbol::Is::Actor, "an actor")) {
            bundle_.actors.push_back(name_);
            analysis_.add_declaration(Symbol::Is::Actor, span_);
        }
    }

    void declare_instance() {
        if (claim(names_.instances, bundle_.instances.next_id(), Symbol::Is::Instance, "a graph or instance")) {
            bundle_.instances.add({name_, none<GraphId>, {}, former_names(file_.view(syntax_.tags))});
            analysis_.instances.add({&ast_, &syntax_});
        }
    }

    void declare_animator() {
        if (claim(names_.animators, bundle_.animators.next_id(), Symbol::Is::Animator, "an animator")) {
            bundle_.animators.add({name_});
            analysis_.animators.add({&ast_, &syntax_});
        }
    }

    void declare_assets() {
        if (!claim_type({Kind::Asset, static_cast<std::uint32_t>(bundle_.asset_types.size())}, Symbol::Is::Assets)) {
            return;
        }
        bundle_.asset_types.push_back(name_);
        NameSet& stems = names_.assets.emplace_back();
        if (syntax_.broken) {
            return;
        }
        for (const std::string& stem : analysis_.resources.list_assets(ast_.file, file_.view(syntax_.target))) {
            stems.add(stem);
        }
    }

    std::int32_t case_number(const Item& item, std::int64_t implied) {
        const Number number = item.value_text.empty() ? read_number(std::to_string(implied), Kind::Int)
                                                      : read_number(file_.view(item.value_text), Kind::Int);
        if (!number.value) {
            report(analysis_.diagnostics, number.too_large ? Rule::OutOfRange : Rule::TypeMismatch,
                   {ast_.file, item.value_text.empty() ? item.name : item.value_text},
                   "an enum case's number must be an int")
                .with_help("write a whole number from -2147483648 to 2147483647");
        }
        return number.value ? as<std::int32_t>(*number.value) : 0;
    }

    void read_former_cases(Enum& declared, const NameSet& cases) {
        for (const std::string_view tag : split_tags(file_.view(syntax_.tags))) {
            const std::string_view renaming = tag_value(tag, "was:").value_or("");
            const std::size_t sign = renaming.find('=');
            if (sign == std::string_view::npos) {
                continue;
            }
            if (const auto index = cases.find(renaming.substr(sign + 1))) {
                analysis_.refer(Symbol::Is::Case, analysis_.story.first_cases.rows().back() + *index,
                                {ast_.file, file_.slice_of(renaming.substr(sign + 1))});
                declared.cases[*index].former_names.push_back(normal_name(renaming.substr(0, sign)));
            } else {
                report(analysis_.diagnostics, Rule::UnknownName, {ast_.file, tag_slice(file_, tag)},
                       fmt::format("`{}` has no case `{}`", name_, renaming.substr(sign + 1)))
                    .with_help("write the former name first: `#was:Old=New`");
            }
        }
    }

    void declare_enum() {
        if (!claim_type({Kind::Enum, raw(bundle_.enums.next_id())}, Symbol::Is::Enum)) {
            return;
        }
        Enum declared{name_};
        NameSet cases;
        std::vector<Span> case_names;
        std::int64_t implied = 0;
        for (const Item& item : syntax_.items.of(ast_.items)) {
            if (item.name.empty()) {
                continue;
            }
            if (const auto [index, is_new] = cases.add(file_.view(item.name)); is_new) {
                declared.cases.push_back({cases[index], case_number(item, implied)});
                case_names.emplace_back(ast_.file, item.name);
                implied = std::int64_t{declared.cases.back().number} + 1;
            } else {
                analysis_.report_duplicate("a case", cases[index], {ast_.file, item.name}, case_names[index]);
            }
        }
        analysis_.add_cases(case_names);
        read_former_cases(declared, cases);
        bundle_.enums.add(std::move(declared));
        names_.cases.add(std::move(cases));
    }

    Analysis& analysis_;
    Bundle& bundle_;
    Names& names_;
    const Ast& ast_;
    const SourceFile& file_;
    const Declaration& syntax_;
    std::string name_;
    Span span_;
};

/// These come after the project's own, so that a project's own names win.
void declare_built_ins(Analysis& analysis) {
    Bundle& bundle = analysis.story.bundle;
    Names& names = analysis.story.names;
    for (const std::string name : {"Player", "Npc"}) {
        if (names.speakers.add(name, bundle.speakers.next_id()) == nullptr) {
            bundle.speakers.add({name, name == "Player"});
            analysis.speakers.add({});
            analysis.add_declaration(Symbol::Is::Speaker, {});
        }
    }
    analysis.story.known_speakers = bundle.speakers.size();

    const Type actor{Kind::Actor};
    const Type vec3{Kind::Vec3};
    const Type amount{Kind::Float, 0, 0};
    const auto add = [&](const std::string& name, std::vector<Parameter> parameters,
                         std::vector<Default> defaults = {}) {
        if (names.commands.add(name, bundle.commands.next_id()) != nullptr) {
            return none<CommandId>;
        }
        defaults.resize(parameters.size());
        analysis.commands.add({{}, std::move(defaults)});
        analysis.add_declaration(Symbol::Is::Command, {});
        return bundle.commands.add({name, std::move(parameters), {Kind::Bool}, true});
    };
    add("CreateActor", {{"name", actor, ActorEffect::Creates}, {"model", {Kind::String}}});
    add("RemoveActor", {{"name", actor, ActorEffect::Removes}});
    add("SetPosition", {{"actor", actor}, {"position", vec3}, {"time", amount}}, {{}, {}, {true, 0.0F}});
    add("SetRotation", {{"actor", actor}, {"angles", vec3}, {"speed", amount}});
    add("Delay", {{"seconds", amount}});
    add("Await", {});
    analysis.play = add("Play", {{"target", {Kind::Link}}});
}

} // namespace

void declare_names(Analysis& analysis) {
    // Locals and params go last, so that a clash with a project-wide name is reported at them in any file order.
    for (const bool owned : {false, true}) {
        for (const Ast& ast : analysis.asts) {
            for (const Declaration& declaration : ast.declarations) {
                const bool is_owned =
                    declaration.declares == Declares::Local || declaration.declares == Declares::Param;
                if (is_owned == owned && !declaration.name.empty()) {
                    Declarer(analysis, ast, declaration).run();
                }
            }
        }
    }
    declare_built_ins(analysis);
}

} // namespace plotc
