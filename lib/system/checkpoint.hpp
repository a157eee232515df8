// Lets whoever started a long job have a say while it runs: to end it, or, with no threads, to do what cannot wait.
//
// A compile and a search call `checkpoint()` wherever they hold no lock and could be left by an exception.
#pragma once

#include <functional>
#include <utility>

namespace plotc {

/// Thrown at a checkpoint to end the job. It is no std::exception, so that nothing takes it for the job's own failure.
struct JobStopped {};

/// While this lives, `action` is run at each checkpoint of the thread that made it.
class AtCheckpoints {
  public:
    explicit AtCheckpoints(std::function<void()> action)
        : action_(std::move(action)), outer_(std::exchange(innermost(), this)) {}
    AtCheckpoints(const AtCheckpoints&) = delete;
    AtCheckpoints& operator=(const AtCheckpoints&) = delete;
    ~AtCheckpoints() { innermost() = outer_; }

    static void run() {
        if (const AtCheckpoints* current = innermost(); current != nullptr && current->action_) {
            const AtCheckpoints undisturbed(nullptr); // The action may do work that has checkpoints of its own.
            current->action_();
        }
    }

  private:
    static const AtCheckpoints*& innermost() {
        thread_local const AtCheckpoints* current = nullptr;
        return current;
    }

    std::function<void()> action_;
    const AtCheckpoints* outer_;
};

inline void checkpoint() { AtCheckpoints::run(); }

} // namespace plotc
