#include "lsp/scheduler.hpp"

#include "lsp/search.hpp"
#include "system/checkpoint.hpp"

namespace plotc::lsp {

using namespace std::chrono_literals;

Scheduler::Scheduler(const Editor& editor, LiveFiles& files, Inbox& inbox, Listener listener)
    : editor_(editor), files_(files), inbox_(inbox), listener_(std::move(listener)), workspace_(files) {
    has_threads_ = compiler_.has_thread() || searcher_.has_thread() || housekeeper_.has_thread();
}

News& Scheduler::news() {
    if (is_up_to_date()) {
        behind_since_ = Clock::now();
    }
    ++revision_;
    return news_;
}

void Scheduler::note_edit(const std::string& real_path) {
    news().buffers.insert(real_path);
    forget_searches();
    // Someone who types faster than the story compiles must still be shown something now and then.
    if (last_round_->revision > 0 && Clock::now() - behind_since_ < 300ms) {
        stops_compile_ = true;
    }
}

void Scheduler::want_verified(const std::optional<std::string>& real_path) {
    wants_all_verified_ |= !real_path;
    wanted_verified_.insert(real_path.value_or(""));
}

void Scheduler::forget_searches() {
    wants_all_verified_ = false;
    wanted_verified_.clear();
    stops_search_ = true;
}

void Scheduler::stop() { is_stopped_ = stops_compile_ = stops_search_ = true; }

bool Scheduler::attempt(const std::atomic<bool>& is_stopped, const std::function<void()>& work) {
    const AtCheckpoints checkpoints([&] {
        if (!has_threads_ && Clock::now() >= next_turn_) {
            listener_.turn();
            next_turn_ = Clock::now() + 2ms;
        }
        if (is_stopped) {
            throw JobStopped();
        }
    });
    try {
        work();
    } catch (const JobStopped&) {
        return false;
    } catch (const std::exception&) {
        inbox_.post([this, error = error_of_exception()] { listener_.on_trouble(error.what()); });
    }
    return true;
}

void Scheduler::start_round() {
    is_compiling_ = true;
    stops_compile_ = false;
    auto begun = std::make_shared<Round>(Round{revision_, editor_, !news_.suspects.empty(), !news_.verified.empty()});
    compiler_.post([this, round = std::move(begun), news = std::exchange(news_, {})]() mutable {
        const bool has_ended = attempt(stops_compile_, [&] {
            {
                const AtCheckpoints undisturbed(nullptr); // News that was half taken in would be lost.
                workspace_.take_in(round->editor, news);
            }
            round->snapshot = workspace_.bring_up_to_date(round->editor);
            round->report = report_on(round->editor, round->snapshot);
        });
        inbox_.post([this, done = has_ended ? std::move(round) : nullptr] { finish_round(done); });
    });
}

void Scheduler::finish_round(std::shared_ptr<const Round> round) {
    is_compiling_ = false;
    if (!round) {
        return;
    }
    last_round_.swap(round);
    behind_since_ = Clock::now();
    if (next_poll_ == Clock::time_point::max()) {
        next_poll_ = Clock::now() + 400ms;
    }
    const auto is_searched = [&](const ProjectState& project) { return project.checked == searched_; };
    if (std::ranges::none_of(last_round_->snapshot.projects, is_searched)) {
        stops_search_ = true;
    }
    listener_.on_round();
    // To free a large story takes longer than a hover may.
    housekeeper_.post([old = std::move(round)]() mutable { old.reset(); });
}

bool Scheduler::start_search() {
    const auto is_due = [&](const ProjectState& project) {
        const auto is_its = [&](const std::string& path) { return project.checked->by_real_path.contains(path); };
        return project.is_current && !project.proved &&
               (wants_all_verified_ || std::ranges::any_of(wanted_verified_, is_its));
    };
    const auto project = std::ranges::find_if(last_round_->snapshot.projects, is_due);
    if (project == last_round_->snapshot.projects.end()) {
        return false;
    }
    searched_ = project->checked;
    stops_search_ = false;
    listener_.on_search();
    searcher_.post([this, checked = searched_, timeout = editor_.options.verify_timeout] {
        const auto proved = std::make_shared<Proved>();
        const bool has_ended = attempt(stops_search_, [&] { *proved = search_playthroughs(*checked, timeout); });
        inbox_.post([this, proved, has_ended] {
            News& latest = news();
            if (has_ended) {
                latest.verified.emplace_back(searched_, proved);
            }
            housekeeper_.post([old = std::exchange(searched_, nullptr)]() mutable { old.reset(); });
        });
    });
    return true;
}

/// An editor that watches files is not told of those outside its folders, or behind a link, so this is done for it too.
void Scheduler::start_poll() {
    is_polling_ = true;
    housekeeper_.post([this, is_whole = Clock::now() >= next_whole_poll_] {
        const Clock::time_point began = Clock::now();
        std::set<std::string> suspects;
        attempt(is_stopped_, [&] { suspects = files_.disk().find_suspects(is_whole ? nullptr : is_story_file); });
        inbox_.post([this, is_whole, suspects = std::move(suspects), taken = Clock::now() - began] {
            // However large the game, looking takes a small share of one core. Its few scripts are looked at more
            // often.
            const Clock::duration pause =
                std::clamp<Clock::duration>(taken * 40, 400ms, 10s) * (editor_.can.watches_files ? 5 : 1);
            next_whole_poll_ = is_whole ? Clock::now() + pause : next_whole_poll_;
            next_poll_ = editor_.can.watches_files
                             ? next_whole_poll_
                             : Clock::now() + std::max<Clock::duration>(400ms, is_whole ? 0ms : taken * 10);
            is_polling_ = false;
            if (!suspects.empty()) {
                news().suspects.insert(suspects.begin(), suspects.end());
            }
        });
    });
}

bool Scheduler::start_job(bool is_inside_job) {
    if (is_stopped_ || is_compiling_) {
        return false;
    }
    if (!is_up_to_date()) {
        start_round();
        return true;
    }
    if (!is_polling_ && Clock::now() >= next_poll_) {
        start_poll();
        return true;
    }
    return !is_inside_job && !is_searching() && start_search();
}

} // namespace plotc::lsp
