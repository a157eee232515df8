#pragma once

#include <functional>
#include <memory>

namespace plotc {

/// Does jobs one after another on a thread of its own. In WebAssembly, or if only one thread was asked for, `post` does
/// the job before it returns.
class Worker {
  public:
    Worker();
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    /// Waits for the job that is under way, and drops the others.
    ~Worker();

    bool has_thread() const { return thread_ != nullptr; }
    /// `job` must not throw. What it holds is freed on the worker's thread too.
    void post(std::function<void()> job);

  private:
    class Thread;
    std::unique_ptr<Thread> thread_;
};

/// What was given to `set_thread_count`.
unsigned requested_thread_count();

} // namespace plotc
