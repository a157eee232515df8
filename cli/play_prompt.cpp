#include "play_prompt.hpp"

#include "answers.hpp"
#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "locale_option.hpp"
#include "output.hpp"
#include "plotc/locale.hpp"

#include <fmt/core.h>

namespace plotc::cli {
namespace {

constexpr std::string_view menu_help = R"(  1, 2, ...       Take that option
  back            Take back the last choice
  restart         Begin again, with the same dice
  vars [TEXT]     Show the variables, or those whose names hold TEXT
  set NAME=VALUE  Set a variable, an extern or a game function's result
  where           Show the node, file and line of this menu
  why             Show which guard locks each other option, with its values
  locale NAME     Switch the language
  q               Stop
)";

class MenuPrompt {
  public:
    MenuPrompt(const Bundle& bundle, Rehearsal& rehearsal, const Inspector& inspector, Menu menu)
        : bundle_(bundle), rehearsal_(rehearsal), inspector_(inspector), menu_(std::move(menu)) {}

    /// Whether the story goes on.
    bool obey(const std::string& answer) {
        const std::string_view word = take_while(answer, [](char32_t c) { return !is_blank(c); });
        const std::string_view rest = trim(std::string_view(answer).substr(word.size()));
        if (const std::optional<std::size_t> index = option_in_answer(answer, menu_.options.size())) {
            print("\n");
            rehearsal_.perform(*index);
            return true;
        }
        if (answer == "restart") {
            print("\n");
            rehearsal_.restart();
            return true;
        }
        if (word == "set") {
            return set(rest);
        }
        if (const std::optional<std::string_view> name = locale_in_answer(answer); name && is_locale_name(*name)) {
            switch_locale(bundle_, rehearsal_.player(), *name);
            menu_ = std::get<Menu>(rehearsal_.player().translate(menu_));
            print_event(bundle_, menu_, false);
        } else if (answer == "back") {
            go_back();
        } else {
            print(word == "vars"                      ? inspector_.variables(rest)
                  : answer == "where"                 ? inspector_.place()
                  : answer == "why"                   ? inspector_.locks(menu_)
                  : answer == "help" || answer == "?" ? std::string(menu_help)
                                                      : advice_for(word));
        }
        return false;
    }

  private:
    std::string advice_for(std::string_view word) const {
        static const std::vector<std::string> commands{"back", "restart", "vars", "set", "where", "why", "help"};
        const std::optional<std::string> nearest = nearest_name(word, commands);
        return fmt::format("Type a number from 1 to {}, or q to stop.\n{}", menu_.options.size(),
                           nearest ? fmt::format("Did you mean `{}`? `help` lists the commands.\n", *nearest) : "");
    }

    void go_back() {
        std::vector<Event> events = rehearsal_.go_back();
        print(events.empty() ? "  There is no choice to take back.\n" : "\n");
        for (const Event& event : events) {
            print_event(bundle_, event, false);
        }
        if (!events.empty()) {
            menu_ = std::get<Menu>(std::move(events.back()));
        }
    }

    /// A mistake is only told of, since it should not cost the playthrough.
    bool set(std::string_view setting) {
        const std::size_t sign = setting.find('=');
        std::string mistake = "write `set NAME=VALUE`";
        try {
            if (sign != std::string_view::npos) {
                rehearsal_.perform(read_game_value(bundle_, normal_name(trim(setting.substr(0, sign))),
                                                   unquoted(trim(setting.substr(sign + 1)))));
                return true;
            }
        } catch (const Failure& failure) {
            mistake = failure.what() + (failure.help.empty() ? "" : "; " + failure.help);
        } catch (const Fault& fault) {
            mistake = fault.what();
        } catch (const std::invalid_argument& refusal) {
            mistake = refusal.what();
        }
        print("  Nothing is set: " + printable(mistake) + "\n");
        return false;
    }

    const Bundle& bundle_;
    Rehearsal& rehearsal_;
    const Inspector& inspector_;
    Menu menu_;
};

} // namespace

AfterPrompt ask_at_menu(const Bundle& bundle, Rehearsal& rehearsal, const Inspector& inspector, Menu menu) {
    MenuPrompt asker(bundle, rehearsal, inspector, std::move(menu));
    while (const std::optional<std::string> answer = prompt()) {
        if (asker.obey(*answer)) {
            return AfterPrompt::PlayOn;
        }
    }
    return AfterPrompt::Stop;
}

} // namespace plotc::cli
