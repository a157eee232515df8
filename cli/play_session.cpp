#include "play_session.hpp"

#include "answers.hpp"
#include "base/spelling.hpp"
#include "locale_option.hpp"
#include "output.hpp"
#include "play_prompt.hpp"
#include "play_starts.hpp"
#include "record_file.hpp"
#include "system/platform.hpp"

#include <deque>
#include <fmt/core.h>
#include <random>

namespace plotc::cli {
namespace {

/// A loop of lines with no menu in it would otherwise print for ever.
constexpr std::size_t max_events_between_choices = 1'000'000;

bool is_played_live(const PlayOptions& options) {
    return options.format != "json" && platform::is_terminal(platform::Stream::Input) &&
           platform::is_terminal(platform::Stream::Output);
}

/// A person gets new dice each time, and a script the same ones.
std::uint64_t pick_seed(const PlayOptions& options) {
    if (options.seed || options.saves.load || !is_played_live(options) || !options.choices.empty()) {
        return parse_count("--seed", options.seed.value_or("0"), 0);
    }
    const std::uint64_t seed = std::random_device()() % 100'000;
    log_info(fmt::format("(type a number to choose, `help` for more, or q to stop; --seed {} repeats this run's luck)",
                         seed));
    return seed;
}

/// An option's number, or a locale to switch to.
using GivenAnswer = std::variant<std::uint64_t, std::string_view>;

std::deque<GivenAnswer> given_answers(const PlayOptions& options) {
    std::deque<GivenAnswer> answers;
    for (const std::string_view item : items_of(options.choices)) {
        const std::optional<std::string_view> name = locale_in_answer(item);
        answers.push_back(name ? GivenAnswer(*name) : GivenAnswer(parse_count("--choose", item, 1)));
    }
    return answers;
}

Rehearsal prepare_rehearsal(const PlayOptions& options, const Bundle& bundle, std::uint64_t seed) {
    Player player(bundle, seed);
    if (options.locale) {
        switch_locale(bundle, player, *options.locale);
    }
    player.set_saliency(
        static_cast<Saliency>(std::ranges::find(saliency_names, options.saliency) - saliency_names.begin()));
    options.saves.begin(player, options.starts.empty());
    stand_in_for_game(bundle, player, options.values, options.states, log_info);
    std::vector<GameValue> settings;
    settings.reserve(options.values.size());
    for (const std::string& setting : options.values) {
        settings.push_back(read_setting(bundle, setting));
    }
    return {bundle, player, std::move(settings)};
}

class Session {
  public:
    Session(const PlayOptions& options, Bundle& bundle, const Compilation* compilation)
        : options_(options), bundle_(bundle), is_json_(options.format == "json"), seed_(pick_seed(options)),
          answers_(given_answers(options)), rehearsal_(prepare_rehearsal(options, bundle, seed_)),
          inspector_(bundle, compilation, rehearsal_) {}

    Status run() {
        if (!rehearsal_.player().is_running()) {
            starts_ = find_starts(bundle_, options_.starts, is_played_live(options_));
        }
        const Status status = play();
        warn_of_unused_answers();
        options_.saves.end(rehearsal_.player(), status);
        if (options_.record) {
            add_recorded_test(*options_.record, record_rehearsal(bundle_, rehearsal_, seed_));
        }
        return status;
    }

  private:
    /// Whether a run is under way. Which one is next follows from the acts, since `back` may undo a start.
    bool keep_running() {
        if (rehearsal_.player().is_running()) {
            return true;
        }
        const std::size_t started = rehearsal_.runs_started();
        if (started < starts_.size()) {
            rehearsal_.perform(starts_[started]);
        }
        return started < starts_.size();
    }

    Status play() {
        std::size_t events = 0;
        while (!is_output_closed() && keep_running()) {
            if (events++ == max_events_between_choices) {
                log_failure("a million lines and commands ran with no choice: the story is in a loop",
                            "`plotc check` and `plotc explain no-exit` tell more");
                return Status::Findings;
            }
            Event event = rehearsal_.player().next();
            print_event(bundle_, event, is_json_);
            if (const auto* fault = std::get_if<Faulted>(&event)) {
                if (const std::string location = inspector_.location_of(fault->place.step); !location.empty()) {
                    log_info("the fault is at " + location);
                }
                return Status::Findings;
            }
            auto* menu = std::get_if<Menu>(&event);
            const bool waits = menu != nullptr && !menu->options.empty();
            if (waits && decide(std::move(*menu)) == AfterPrompt::Stop) {
                break;
            }
            events = waits || std::holds_alternative<Ended>(event) ? 0 : events;
        }
        return Status::Clean;
    }

    AfterPrompt decide(Menu menu) {
        for (; !answers_.empty() && std::holds_alternative<std::string_view>(answers_.front()); answers_.pop_front()) {
            switch_locale(bundle_, rehearsal_.player(), std::get<std::string_view>(answers_.front()));
            menu = std::get<Menu>(rehearsal_.player().translate(std::move(menu)));
            print_event(bundle_, menu, is_json_);
        }
        if (answers_.empty()) {
            return is_json_ ? AfterPrompt::Stop : ask_at_menu(bundle_, rehearsal_, inspector_, std::move(menu));
        }
        const std::uint64_t number = std::get<std::uint64_t>(answers_.front());
        answers_.pop_front();
        if (number > menu.options.size()) {
            throw Failure(fmt::format("--choose asks for option {}, but this menu has {}", number,
                                      count_of(menu.options.size(), "option")),
                          "options whose guard fails are not counted");
        }
        print(is_json_ ? "" : fmt::format("{}{}\n\n", output_paint()(Paint::green, "> "), number));
        rehearsal_.perform(static_cast<std::size_t>(number - 1));
        return AfterPrompt::PlayOn;
    }

    void warn_of_unused_answers() const {
        std::vector<std::uint64_t> numbers;
        for (const GivenAnswer& answer : answers_) {
            if (const auto* number = std::get_if<std::uint64_t>(&answer)) {
                numbers.push_back(*number);
            }
        }
        if (!is_output_closed()) {
            warn_of_unused_choices(numbers);
        }
    }

    const PlayOptions& options_;
    const Bundle& bundle_;
    bool is_json_;
    std::uint64_t seed_;
    std::deque<GivenAnswer> answers_;
    Rehearsal rehearsal_;
    Inspector inspector_;
    std::vector<RunStart> starts_;
};

} // namespace

Status play_session(const PlayOptions& options, Bundle& bundle, const Compilation* compilation) {
    return Session(options, bundle, compilation).run();
}

} // namespace plotc::cli
