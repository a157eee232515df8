#include "system/parallel.hpp"

#include "system/activity.hpp"
#include "system/checkpoint.hpp"
#include "system/worker.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace plotc {
namespace {

std::atomic<unsigned> requested_threads = 0;
thread_local bool is_in_small_job = false;

unsigned thread_count() {
    if (requested_threads != 0 || is_in_small_job) {
        return std::max(requested_threads.load(), 1U);
    }
    static const unsigned cores = std::thread::hardware_concurrency();
    return cores;
}

} // namespace

void set_thread_count(unsigned count) { requested_threads = count; }

unsigned requested_thread_count() { return requested_threads; }

SmallJob::SmallJob(bool is_small) : was_small_(std::exchange(is_in_small_job, is_small)) {}

SmallJob::~SmallJob() { is_in_small_job = was_small_; }

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    std::mutex failing;
    std::size_t first_failure = count;
    std::exception_ptr failure;
    const auto drain = [&] {
        for (std::size_t index = next++; index < count; index = next++) {
            try {
                work(index);
                activity.done = index + 1;
                checkpoint();
            } catch (...) {
                const std::lock_guard lock(failing);
                next = count;
                if (index < first_failure) {
                    first_failure = index;
                    failure = std::current_exception();
                }
            }
        }
    };
    activity.done = 0;
    activity.total = count;
    const std::size_t threads = std::min<std::size_t>(count, thread_count());
    std::vector<std::thread> helpers;
    try {
        while (helpers.size() + 1 < threads) {
            helpers.emplace_back(drain);
        }
    } catch (const std::system_error&) {
        // The system has no more threads to give; those that started do the work.
    }
    drain();
    for (std::thread& helper : helpers) {
        helper.join();
    }
    activity.total = 0;
    if (failure) {
        std::rethrow_exception(failure);
    }
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work,
                  const std::function<void(std::size_t)>& commit) {
    std::mutex guard;
    std::vector<bool> done(count + 1);
    std::size_t next = 0;
    bool committing = false;
    parallel_for(count, [&](std::size_t index) {
        work(index);
        std::unique_lock lock(guard);
        done[index] = true;
        if (committing) {
            return; // the thread that is at it will see this one too
        }
        for (committing = true; done[next]; ++next) {
            lock.unlock();
            commit(next);
            lock.lock();
        }
        committing = false;
    });
}

} // namespace plotc
