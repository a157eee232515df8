// The only threads in plotc. Work is split by index and results are put together by index, so that the outcome is the
// same for any number of threads.
#pragma once

#include <cstddef>
#include <functional>

namespace plotc {

/// 0 means one for each core.
void set_thread_count(unsigned count);

/// Runs `work(0)` to `work(count - 1)`. If any throw, the exception of the lowest index is thrown here.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

/// The same, and runs `commit(i)` soon after `work(i)`: one at a time, in order.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work,
                  const std::function<void(std::size_t)>& commit);

} // namespace plotc
