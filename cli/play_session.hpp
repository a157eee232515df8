// One sitting of `plotc play`: its runs, and the menus in them.
#pragma once

#include "project_options.hpp"
#include "save_file.hpp"

namespace plotc::cli {

/// In the order of Saliency.
inline constexpr std::array<std::string_view, 5> saliency_names{"random-best-least-recent", "best-least-recent", "best",
                                                                "first", "random"};

struct PlayOptions {
    ProjectOptions project;
    std::vector<std::string> starts;
    std::vector<std::string> choices;
    std::optional<std::string> seed;
    std::vector<std::string> values;
    std::vector<std::string> states;
    std::optional<std::string> replay;
    std::optional<std::string> record;
    std::optional<std::string> locale;
    std::string saliency{saliency_names.front()};
    std::string format = "text";
    SaveFiles saves;
};

/// There is no `compilation` if a bundle was named. Throws Failure.
Status play_session(const PlayOptions& options, Bundle& bundle, const Compilation* compilation);

} // namespace plotc::cli
