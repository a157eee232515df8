// Advice for what word processors, other keyboards and other languages put where plotc expects its own punctuation.
#pragma once

#include "base/diagnostic.hpp"

namespace plotc {

/// If a known slip explains why `slice` cannot be read as a value or as syntax, gives `diagnostic` its help, and its
/// fix where there is a safe one.
bool explain_typo(const SourceFile& file, Slice slice, Diagnostic& diagnostic);

bool is_curly_quote(char32_t c);

/// "an ideographic space (U+3000)"
std::string describe_space(char32_t c);

} // namespace plotc
