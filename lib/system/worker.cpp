#include "system/worker.hpp"

#include "system/platform.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace plotc {

class Worker::Thread {
  public:
    Thread() = default;
    Thread(const Thread&) = delete;
    Thread& operator=(const Thread&) = delete;

    ~Thread() {
        {
            const std::lock_guard lock(guard_);
            is_stopped_ = true;
        }
        has_news_.notify_one();
        thread_.join();
    }

    void post(std::function<void()> job) {
        {
            const std::lock_guard lock(guard_);
            jobs_.push_back(std::move(job));
        }
        has_news_.notify_one();
    }

  private:
    /// Empty once it is stopped.
    std::function<void()> next_job() {
        std::unique_lock lock(guard_);
        has_news_.wait(lock, [&] { return is_stopped_ || !jobs_.empty(); });
        std::function<void()> job;
        if (!is_stopped_) {
            job.swap(jobs_.front());
            jobs_.pop_front();
        }
        return job;
    }

    void run() {
        platform::leave_interrupts_to_main_thread();
        while (const std::function<void()> job = next_job()) {
            job();
        }
    }

    std::mutex guard_;
    std::condition_variable has_news_;
    std::deque<std::function<void()>> jobs_;
    bool is_stopped_ = false;
    std::thread thread_{[this] { run(); }};
};

Worker::Worker() {
    try {
        thread_ = requested_thread_count() == 1 ? nullptr : std::make_unique<Thread>();
    } catch (const std::system_error&) {
        // The system has no threads to give, so whoever posts a job does it.
    }
}

Worker::~Worker() = default;

void Worker::post(std::function<void()> job) { thread_ ? thread_->post(std::move(job)) : job(); }

} // namespace plotc
