#include "yarn/program.hpp"

#include "sema/literals.hpp"
#include "yarn/front_end.hpp"

#include <fmt/core.h>

namespace plotc::yarn {
namespace {

class YarnFrontEnd final : public FrontEnd {
  public:
    YarnFrontEnd(std::span<const Script> scripts, const Definitions& definitions, const Host& host)
        : scripts_(scripts), definitions_(definitions), host_(host) {}

    void declare_graph(Analysis& analysis) override {
        program_ = std::make_unique<Program>(analysis, definitions_, host_);
        for (const Script& script : scripts_) {
            program_->units.push_back({script, *std::ranges::lower_bound(analysis.asts, script.file, {}, &Ast::file),
                                       analysis.sources[script.file]});
        }
        declare_nodes(*program_);
    }

    void lower() override {
        Program& program = *program_;
        declare_enums(program);
        declare_variables(program);
        declare_commands(program);
        declare_lines(program);
        infer_types(program);
        define_speakers(program);
        lower_nodes(program);
        define_variables(program);
        check_similar_names(program);
        find_entries(program);
        if (host_.is_checked) {
            find_differences(program);
            check_game_calls(program);
        }
    }

  private:
    std::span<const Script> scripts_;
    const Definitions& definitions_;
    const Host& host_;
    std::unique_ptr<Program> program_;
};

} // namespace

std::unique_ptr<FrontEnd> make_front_end(std::span<const Script> scripts, const Definitions& definitions,
                                         const Host& host) {
    return std::make_unique<YarnFrontEnd>(scripts, definitions, host);
}

TypeId Program::raw_type(TypeId type) const {
    const std::optional<EnumId> id = enum_of(type);
    if (!id) {
        return type;
    }
    if (raw_values[*id].empty()) {
        return TypeId::Mistake;
    }
    return std::holds_alternative<std::string>(raw_values[*id].front()) ? TypeId::String : TypeId::Number;
}

std::string Program::describe(TypeId type) const {
    if (const std::optional<EnumId> id = enum_of(type)) {
        return fmt::format("a case of `{}`", bundle.enums[*id].name);
    }
    return type == TypeId::Bool ? "true or false" : (type == TypeId::Number ? "a number" : "text");
}

TypeId Program::from_bundle(const Type& type) const {
    switch (type.kind) {
    case Kind::Bool: return TypeId::Bool;
    case Kind::Int:
    case Kind::Float: return TypeId::Number;
    case Kind::String:
    case Kind::Text:
    case Kind::Actor:
    case Kind::Asset: return TypeId::String;
    case Kind::Enum: return raw_values.contains(EnumId{type.which}) ? type_of(EnumId{type.which}) : TypeId::Mistake;
    default: return TypeId::Mistake;
    }
}

Type Program::to_bundle(TypeId type) const {
    switch (type) {
    case TypeId::Mistake: return {};
    case TypeId::Bool: return {Kind::Bool};
    case TypeId::Number: return yarn_number;
    case TypeId::String: return {Kind::String};
    default: break;
    }
    const std::optional<EnumId> id = enum_of(type);
    return id ? Type{Kind::Enum, raw(*id)} : yarn_anything;
}

VariableId Program::add_variable(std::string name, Storage storage, Span span) {
    const VariableId id = bundle.variables.add({std::move(name), storage});
    analysis.add_declaration(Symbol::Is::Variable, span, {});
    variables.add({});
    return id;
}

std::string unquote(std::string_view literal) {
    std::string text;
    for (std::size_t at = 1; at + 1 < literal.size(); ++at) {
        const bool is_escape = literal[at] == '\\' && (literal[at + 1] == '"' || literal[at + 1] == '\\');
        text += literal[is_escape ? ++at : at];
    }
    return text;
}

std::optional<Value> literal_of(const Unit& unit, Range terms) {
    const std::span<const Term> all = terms.of(unit.script.terms);
    const bool is_negated = all.size() == 2 && all[0].is == Term::Is::Number && all[1].sign == Sign::Negate;
    if (all.size() != 1 && !is_negated) {
        return std::nullopt;
    }
    const std::string_view text = unit.view(all[0].slice);
    switch (all[0].is) {
    case Term::Is::Bool: return text == "true";
    case Term::Is::String: return unquote(text);
    case Term::Is::Number: {
        const std::optional<Value> number = read_number(text, Kind::Float).value;
        return number && is_negated ? -as<float>(*number) : number;
    }
    default: return std::nullopt;
    }
}

} // namespace plotc::yarn
