#include "project/bad_settings.hpp"

#include <fmt/core.h>

namespace plotc {

void require_sound_settings(const Sources& sources, Diagnostics mistakes) {
    if (mistakes.empty()) {
        return;
    }
    auto kept = std::make_shared<const Sources>(sources);
    std::vector<Finding> findings = as_errors(*kept, std::move(mistakes));
    const Finding& first = findings.front();
    const Failure summary(fmt::format("{}:{}:{}: {}", first.location.file, first.location.line, first.location.column,
                                      first.diagnostic.message),
                          first.diagnostic.help);
    throw BadSettings(summary, std::move(kept), std::move(findings));
}

} // namespace plotc
