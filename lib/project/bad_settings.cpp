#include "project/bad_settings.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace plotc {

void require_sound_settings(const Sources& sources, Diagnostics mistakes) {
    if (mistakes.empty()) {
        return;
    }
    const Diagnostic& first = *std::ranges::min_element(mistakes, {}, &Diagnostic::span);
    const Location at = locate(sources, std::span(&first.span, 1)).front();
    const Failure summary(fmt::format("{}:{}:{}: {}", at.file, at.line, at.column, first.message), first.help);
    throw BadSettings(summary, sources, std::move(mistakes));
}

} // namespace plotc
