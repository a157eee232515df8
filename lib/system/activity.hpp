// What the process is busy with. The phases only note it here; whether anything is shown is the command's business.
#pragma once

#include <atomic>
#include <cstddef>

namespace plotc {

struct Activity {
    std::atomic<const char*> task = nullptr; ///< A literal, such as "parsing"; null if nothing should be shown.
    std::atomic<std::size_t> done = 0;
    std::atomic<std::size_t> total = 0; ///< Of the parallel work that is under way, or 0.
};

inline Activity activity;

} // namespace plotc
