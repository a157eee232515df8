#include "compat/compat.hpp"

#include "compat/comparison.hpp"

#include <utility>

namespace plotc {

void check_compat(const Bundle& old, const Story& now, const Sources& sources, Diagnostics& diagnostics,
                  AcceptedLosses* accepted) {
    Comparison comparison(old, now, sources);
    compare_containers(comparison);
    compare_values(comparison);
    compare_steps(comparison);
    compare_arguments(comparison);
    compare_sequences(comparison);
    compare_stacks(comparison);
    for (SaveLoss& loss : comparison.losses) {
        if (accepted != nullptr) {
            accepted->report(loss.name, std::move(loss.diagnostic), diagnostics);
        } else {
            diagnostics.push_back(std::move(loss.diagnostic));
        }
    }
}

} // namespace plotc
