#pragma once

#include "sema/compiler.hpp"

namespace plotc {

/// What the right side of a declaration or an override must be.
struct ValueSite {
    std::optional<Type> type; ///< Without one, the value tells it.
    std::string_view holder;
    Needs may_need = Needs::Nothing;
    std::uint64_t text_seed = 0;
    Rule mismatch = Rule::TypeMismatch;
    GraphId other_graph = none<GraphId>;
};

struct CompiledValue {
    Operand operand;
    CodeId code = none<CodeId>; ///< `none` after a mistake.
};

CompiledValue compile_value(const Scope& scope, const Item& item, const ValueSite& site);

} // namespace plotc
