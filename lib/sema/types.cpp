#include "sema/literals.hpp"
#include "sema/scope.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

const NameMap<Kind>& built_in_types() {
    static const NameMap<Kind> types = [] {
        NameMap<Kind> map;
        for (const Kind kind : {Kind::Bool, Kind::Int, Kind::Float, Kind::String, Kind::Text, Kind::Vec2, Kind::Vec3,
                                Kind::Actor, Kind::Link}) {
            map.add(Bundle().spell(Type{kind}), kind);
        }
        return map;
    }();
    return types;
}

Type resolve_name(const Scope& scope, Slice slice) {
    const std::string_view name = scope.view(slice);
    if (const Type* own = scope.names.types.find(name)) {
        scope.refer(own->kind == Kind::Enum ? Symbol::Is::Enum : Symbol::Is::Assets, own->which, slice);
        return *own;
    }
    if (const Kind* kind = built_in_types().find(name)) {
        return {*kind};
    }
    if (!scope.names.excuses(name)) {
        Diagnostic& diagnostic = scope.report(Rule::UnknownName, slice, fmt::format("no type is named `{}`", name));
        if (const auto own = scope.names.types.nearest(name)) {
            diagnostic.with_help(scope.suggest(own->name));
        } else if (const auto built_in = built_in_types().nearest(name)) {
            diagnostic.with_help(did_you_mean(built_in->name));
        } else {
            diagnostic.with_help("the types are bool, int, float, string, text, vec2, vec3, actor, link, your enums "
                                 "and assets, and `set of` an enum");
        }
    }
    return {};
}

bool read_bound(const Scope& scope, const Type& type, Slice slice, double& bound) {
    if (slice.empty()) {
        return true;
    }
    const Number number = read_number(scope.view(slice), type.kind);
    if (number.value) {
        bound =
            type.kind == Kind::Int ? static_cast<double>(as<std::int32_t>(*number.value)) : as<float>(*number.value);
    } else {
        scope
            .report(number.too_large ? Rule::OutOfRange : Rule::TypeMismatch, slice,
                    fmt::format("`{}` is not {}", scope.view(slice), describe(scope.bundle, type)))
            .with_help("an int's range has whole numbers for its ends, from -2147483648 to 2147483647");
    }
    return number.value.has_value();
}

} // namespace

std::string describe(const Bundle& bundle, const Type& type) {
    switch (type.kind) {
    case Kind::Bool: return "a bool (true or false)";
    case Kind::Int: return "an int (a whole number)";
    case Kind::Float: return "a float (a number)";
    case Kind::Text: return "a `text` (words for the player)";
    case Kind::Vec2: return "a vec2 (two numbers)";
    case Kind::Vec3: return "a vec3 (three numbers)";
    case Kind::Actor: return "an actor";
    case Kind::Enum: return fmt::format("a case of `{}`", bundle.spell(type));
    case Kind::Set: return fmt::format("a set of `{}`", bundle.enums[EnumId{type.which}].name);
    case Kind::Asset: return fmt::format("a `{}` asset", bundle.spell(type));
    default: return "a " + bundle.spell(type);
    }
}

Type set_type(const Scope& scope, const Type& type, Slice where) {
    if (type.kind == Kind::Unknown) {
        return {};
    }
    if (type.kind != Kind::Enum) {
        scope
            .report(Rule::TypeMismatch, where,
                    fmt::format("a set holds the cases of an enum, and not {}", describe(scope.bundle, type)))
            .with_help("declare its members first, as in `enum Clue = Knife, Letter`, and write `set of Clue`");
        return {};
    }
    if (const Enum& members = scope.bundle.enums[EnumId{type.which}]; members.cases.size() > max_set_cases) {
        scope
            .report(Rule::Limit, where,
                    fmt::format("`{}` has {} cases, and the enum of a set may have only 1,024", members.name,
                                members.cases.size()))
            .with_help("split it into several enums, with a set for each");
        return {};
    }
    return {Kind::Set, type.which};
}

Type resolve_state_type(const Scope& scope, Slice name) {
    if (const AnimatorId* animator = scope.names.animators.find(scope.view(name))) {
        scope.refer(Symbol::Is::Animator, *animator, name);
        return {Kind::State, raw(*animator)};
    }
    if (!scope.names.excuses(scope.view(name))) {
        const auto nearest = scope.names.animators.nearest(scope.view(name));
        scope.report(Rule::UnknownName, name, fmt::format("no animator is named `{}`", scope.view(name)))
            .with_help(nearest ? scope.suggest(nearest->name)
                               : fmt::format("declare it: `animator {0} = \"{0}.controller\"`", scope.view(name)));
    }
    return {};
}

Type resolve_type(const Scope& scope, const TypeSyntax& syntax) {
    if (syntax.name.empty()) {
        return {};
    }
    Type type = scope.view(syntax.prefix).starts_with("state") ? resolve_state_type(scope, syntax.name)
                                                               : resolve_name(scope, syntax.name);
    if (scope.view(syntax.prefix).starts_with("set")) {
        type = set_type(scope, type, syntax.name);
    }
    if (syntax.whole.end <= syntax.name.end || type.kind == Kind::Unknown) {
        return type;
    }
    const Type unbounded = type;
    if (!type.is_number()) {
        scope
            .report(Rule::TypeMismatch, syntax.whole,
                    fmt::format("{} cannot have a range", describe(scope.bundle, type)))
            .with_help("only `int` and `float` take one");
    } else if (!read_bound(scope, unbounded, syntax.low, type.low) ||
               !read_bound(scope, unbounded, syntax.high, type.high)) {
        return unbounded;
    } else if (type.low > type.high) {
        scope.report(Rule::OutOfRange, syntax.whole, "this range holds no number")
            .with_help("write the lower end first, as in `0..9`");
        return unbounded;
    }
    return type;
}

} // namespace plotc
