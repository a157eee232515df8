// `// plotc: allow rule` comments, and the unused-allow rule.
#pragma once

#include "base/diagnostic.hpp"
#include "syntax/ast.hpp"

#include <functional>

namespace plotc {

/// Removes the warnings that are spared or that comments silence, and reports the comments that silence nothing. A
/// comment that names a rule for which `was_checked` is false is left alone, since it may well be needed when that rule
/// runs.
void apply_allow_comments(const Sources& sources, std::span<const Ast> asts,
                          const std::function<bool(Rule)>& was_checked, Diagnostics& diagnostics);

} // namespace plotc
