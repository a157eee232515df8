#include "base/unicode.hpp"
#include "driver/bundle_file.hpp"
#include "driver/stand_in.hpp"
#include "files.hpp"
#include "locale_option.hpp"
#include "output.hpp"
#include "plotc/locale.hpp"
#include "project/assets.hpp"
#include "project_options.hpp"
#include "replay.hpp"
#include "report/transcript.hpp"
#include "save_file.hpp"
#include "sema/literals.hpp"
#include "sema/typed_link.hpp"
#include "strings/pseudo_locale.hpp"
#include "system/platform.hpp"

#include <deque>
#include <fmt/core.h>
#include <random>

namespace plotc::cli {
namespace {

/// A loop of lines with no menu in it would otherwise print for ever.
constexpr std::size_t max_events_between_choices = 1'000'000;
constexpr std::size_t widest_prose = 100;
/// In the order of Saliency.
constexpr std::array<std::string_view, 5> saliency_names{"random-best-least-recent", "best-least-recent", "best",
                                                         "first", "random"};

struct PlayOptions {
    ProjectOptions project;
    std::vector<std::string> starts;
    std::vector<std::string> choices;
    std::optional<std::string> seed;
    std::vector<std::string> values;
    std::vector<std::string> states;
    std::optional<std::string> replay;
    std::optional<std::string> locale;
    std::string saliency{saliency_names.front()};
    std::string format = "text";
    SaveFiles saves;
};

/// Nothing at the end of input.
std::optional<std::string> read_line() {
    flush_output();
    std::string line;
    int c = 0;
    while ((c = std::getchar()) != EOF && c != '\n') {
        line += line.size() < 64 && c != '\r' ? std::string(1, static_cast<char>(c)) : "";
    }
    return c == EOF && line.empty() ? std::nullopt : std::optional(std::string(trim(line)));
}

/// An index from 0, or nothing if the user is done. `on_locale` takes the name of a locale to switch to.
std::optional<std::size_t> ask(std::size_t count, const std::function<void(std::string_view)>& on_locale = {}) {
    const bool echoes = platform::is_terminal(stdin);
    while (true) {
        print(output_paint()(Paint::green, "> "));
        const std::optional<std::string> answer = read_line();
        print(answer && echoes ? "" : printable(answer.value_or("")) + "\n");
        if (!answer || *answer == "q" || *answer == "quit" || is_output_closed()) {
            return std::nullopt;
        }
        if (const std::optional<std::string_view> name = locale_in_answer(*answer);
            on_locale && name && is_locale_name(*name)) {
            on_locale(*name);
            continue;
        }
        const Number number = read_number(answer->empty() && count == 1 ? "1" : *answer, Kind::Int);
        if (const std::int32_t chosen = number.value ? as<std::int32_t>(*number.value) : 0;
            chosen >= 1 && static_cast<std::size_t>(chosen) <= count) {
            print("\n");
            return static_cast<std::size_t>(chosen - 1);
        }
        print(fmt::format("Type a number from 1 to {}, or q to stop.\n", count));
    }
}

class Session {
  public:
    Session(const PlayOptions& options, const Bundle& bundle, const Compilation* compilation)
        : options_(options), bundle_(bundle), compilation_(compilation), is_json_(options.format == "json"),
          is_live_(!is_json_ && platform::is_terminal(stdin) && platform::is_terminal(stdout)),
          player_(bundle, pick_seed()) {
        for (const std::string_view item : items_of(options.choices)) {
            const std::optional<std::string_view> name = locale_in_answer(item);
            choices_.push_back(name ? Answer(*name) : Answer(parse_count("--choose", item, 1)));
        }
        if (options.locale) {
            switch_locale(bundle, player_, *options.locale);
        }
        player_.set_saliency(
            static_cast<Saliency>(std::ranges::find(saliency_names, options.saliency) - saliency_names.begin()));
        options.saves.begin(player_, options.starts.empty());
        stand_in_for_game(bundle, player_, options.values, options.states, log_info);
    }

    Status run() {
        const Status status = player_.is_running() ? play_one_run().value_or(Status::Clean) : play_starts();
        options_.saves.end(player_, status);
        return status;
    }

  private:
    /// An option's number, or a locale to switch to.
    using Answer = std::variant<std::uint64_t, std::string_view>;

    Status play_starts() {
        for (const Link start : find_starts()) {
            player_.start(start);
            if (const std::optional<Status> stopped = play_one_run()) {
                return *stopped;
            }
        }
        return Status::Clean;
    }

    /// A person gets new dice each time, and a script the same ones.
    std::uint64_t pick_seed() const {
        if (options_.seed || options_.saves.load || !is_live_ || !options_.choices.empty()) {
            return parse_count("--seed", options_.seed.value_or("0"), 0);
        }
        const std::uint64_t seed = std::random_device()() % 100'000;
        log_info(fmt::format("(type a number to choose, or q to stop; --seed {} repeats this run's luck)", seed));
        return seed;
    }

    std::vector<std::string> entry_names() const {
        std::vector<std::string> names;
        for (const Entry& entry : bundle_.entries) {
            names.push_back(bundle_.spell(entry.link));
        }
        return names;
    }

    std::vector<Link> find_starts() const {
        std::vector<Link> starts;
        for (const std::string& name : options_.starts) {
            require_startable(bundle_, starts.emplace_back(find_named_link(bundle_, name)),
                              "start one of its instances");
        }
        if (!starts.empty() || bundle_.entries.size() == 1) {
            return starts.empty() ? std::vector{bundle_.entries.front().link} : starts;
        }
        if (const std::optional<Link> start = bundle_.find_title("Start")) {
            return {*start};
        }
        if (bundle_.entries.empty()) {
            throw Failure("the story has no entry", "name a graph or a node with `--start`");
        }
        const std::vector<std::string> names = entry_names();
        if (!is_live_) {
            for (const std::string& name : names) {
                print_aside(printable(name) + "\n");
            }
            throw Failure(fmt::format("the story has {} entries, listed above", names.size()),
                          fmt::format("pick one, as in `--start {}`", names.front()));
        }
        Menu menu;
        for (const std::string& name : names) {
            menu.options.emplace_back().text = name;
        }
        print("Where do you want to start?");
        show(menu);
        const std::optional<std::size_t> picked = ask(names.size());
        return picked ? std::vector{bundle_.entries[*picked].link} : starts;
    }

    void show(const Event& event) const {
        print(is_json_ ? event_as_json(bundle_, event) : event_as_text(bundle_, event, paint_, width_));
    }

    void show_location(const Faulted& fault) const {
        if (compilation_ != nullptr) {
            const Span span = written_span(compilation_->project, compilation_->story.steps[fault.place.step].span);
            const Location location = locate(compilation_->project.sources, std::span(&span, 1)).front();
            log_info(fmt::format("the fault is at {}:{}:{}", location.file, location.line, location.column));
        }
    }

    std::optional<std::size_t> decide(const Menu& menu) {
        const auto show_again = [&](std::string_view locale) {
            switch_locale(bundle_, player_, locale);
            show(player_.translate(menu));
        };
        for (; !choices_.empty() && std::holds_alternative<std::string_view>(choices_.front()); choices_.pop_front()) {
            show_again(std::get<std::string_view>(choices_.front()));
        }
        if (choices_.empty()) {
            return is_json_ ? std::nullopt : ask(menu.options.size(), show_again);
        }
        const std::uint64_t number = std::get<std::uint64_t>(choices_.front());
        choices_.pop_front();
        if (number > menu.options.size()) {
            throw Failure(fmt::format("--choose asks for option {}, but this menu has {}", number,
                                      count_of(menu.options.size(), "option")),
                          "options whose guard fails are not counted");
        }
        print(is_json_ ? "" : fmt::format("{}{}\n\n", paint_(Paint::green, "> "), number));
        return number - 1;
    }

    /// A status if the whole session is over.
    std::optional<Status> play_one_run() {
        for (std::size_t events = 0; !is_output_closed(); ++events) {
            if (events == max_events_between_choices) {
                log_failure("a million lines and commands ran with no choice: the story is in a loop",
                            "`plotc check` and `plotc explain no-exit` tell more");
                return Status::Findings;
            }
            const Event event = player_.next();
            show(event);
            if (const auto* fault = std::get_if<Faulted>(&event)) {
                show_location(*fault);
                return Status::Findings;
            }
            if (std::holds_alternative<Ended>(event)) {
                return std::nullopt;
            }
            if (const auto* menu = std::get_if<Menu>(&event); menu != nullptr && !menu->options.empty()) {
                const std::optional<std::size_t> index = decide(*menu);
                if (!index) {
                    break;
                }
                player_.choose(*index);
                events = 0;
            }
        }
        return Status::Clean;
    }

    const PlayOptions& options_;
    const Bundle& bundle_;
    const Compilation* compilation_;
    bool is_json_;
    bool is_live_;
    Player player_;
    std::deque<Answer> choices_;
    Paint paint_ = output_paint();
    std::size_t width_ = std::min(platform::terminal_width(stdout), widest_prose);
};

/// Any file that is no script is taken for a bundle, whose loader then says what it is.
bool names_bundle(const ProjectOptions& options) {
    return options.paths.size() == 1 && !options.named_as && files().kind_of(options.paths.front()) == FileKind::File &&
           !is_source_name(options.paths.front());
}

bool wants_pseudo(const PlayOptions& options) {
    const auto is_pseudo = [](std::string_view name) { return normal_locale(name) == pseudo_locale; };
    return is_pseudo(options.locale.value_or("")) ||
           std::ranges::any_of(items_of(options.choices),
                               [&](std::string_view item) { return is_pseudo(locale_in_answer(item).value_or("")); });
}

Status play_bundle(const PlayOptions& options, Bundle& bundle, const Compilation* compilation) {
    if (options.replay && options.locale) {
        throw Failure("a witness is replayed as the story was written", "leave out --locale");
    }
    if (wants_pseudo(options)) {
        add_pseudo_locale(bundle);
    }
    return options.replay ? replay_witness(bundle, *options.replay, options.format == "json")
                          : Session(options, bundle, compilation).run();
}

Status run_play(const PlayOptions& options) {
    if (names_bundle(options.project)) {
        Bundle& bundle = keep_until_exit(read_bundle(files(), options.project.paths.front()));
        return play_bundle(options, bundle, nullptr);
    }
    Request request = options.project.request();
    if (options.locale) {
        request.checks_translations = true;
        request.checked_locales = {*options.locale};
    }
    Compilation compilation = compile(open(request));
    if (compilation.has_errors() || log_level() != LogLevel::Quiet) {
        print_aside(format_pretty(compilation.findings, aside_paint()));
    }
    return compilation.has_errors() ? Status::Findings : play_bundle(options, compilation.story.bundle, &compilation);
}

} // namespace

Verb play_verb() {
    const auto options = std::make_shared<PlayOptions>();
    return {
        "play",
        "Play a project or a bundle in the terminal",
        {"plotc play story  Play from the story's entry, choosing with the keyboard.",
         "plotc play story --start inn.cellar --set gold=50  Start somewhere else, and richer.",
         "plotc play story --locale pseudo  Try accented, longer text; or name a translation, such as ru.",
         "plotc play story --load slot.json --save slot.json  Go on from a save, and save again on stopping.",
         "plotc play story.plotb --choose 1,3,2 --format json  Print a transcript of a bundle, one event a line."},
        options->project.describe({
            {"--start", &options->starts, "LINK",
             "Where to start: `graph`, `graph.node` or a Yarn title; several run in turn"},
            {"--choose", &options->choices, "1,3,2", "The options to take, counted from 1"},
            {"--locale", &options->locale, "L",
             "The language; switch with `locale L` at a menu, or `locale=L` in --choose"},
            {"--seed", &options->seed, "N", "The seed for random choices"},
            {"--saliency",
             &options->saliency,
             "",
             "How Yarn's line and node groups pick",
             {saliency_names.begin(), saliency_names.end()}},
            {"--set", &options->values, "NAME=VALUE", "Set a variable, an extern or a game function's result"},
            {"--state", &options->states, "ANIMATOR=PATH", "Report an animator's state"},
            {"--replay", &options->replay, "FILE", "Play a witness that `plotc verify` gave"},
            {"--load", &options->saves.load, "FILE", "Go on from a save; with --start, begin a new run in its state"},
            {"--save", &options->saves.save, "FILE", "Write a save when the story ends or you stop at a menu"},
            {"--format", &options->format, "", "How to print the events; `json` never prompts", {"text", "json"}},
        }),
        [options] { return run_play(*options); }};
}

} // namespace plotc::cli
