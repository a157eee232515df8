// Spreads work over the cores. It is split by index and its results are put together by index, so that the outcome is
// the same for any number of threads. The one other thread in plotc draws the progress line, in cli/ticker.cpp.
#pragma once

#include <cstddef>
#include <functional>

namespace plotc {

/// 0 means one for each core.
void set_thread_count(unsigned count);

/// While this lives and `is_small` holds, its thread starts no others unless a count was set, since starting them would
/// take longer than the work.
class SmallJob {
  public:
    explicit SmallJob(bool is_small);
    SmallJob(const SmallJob&) = delete;
    SmallJob& operator=(const SmallJob&) = delete;
    ~SmallJob();

  private:
    bool was_small_;
};

/// Runs `work(0)` to `work(count - 1)`. If any throw, the exception of the lowest index is thrown here.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

/// The same, and runs `commit(i)` soon after `work(i)`: one at a time, in order.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work,
                  const std::function<void(std::size_t)>& commit);

} // namespace plotc
