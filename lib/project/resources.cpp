#include "project/resources.hpp"

#include "base/glob.hpp"

namespace plotc {

std::vector<std::string> ProjectResources::list_assets(FileId from, std::string_view pattern) {
    Listing found;
    Glob(parent_path(project_.files[from].path), pattern).find([](const std::string&) { return true; }, found);
    append(project_.searched.folders, std::move(found.folders));
    std::vector<std::string> stems;
    for (const std::string& file : found.files) {
        if (!file.ends_with(".meta") || pattern.ends_with(".meta")) { // Unity keeps one beside every asset
            stems.emplace_back(file_stem(file));
        }
    }
    std::ranges::sort(stems);
    return stems;
}

std::optional<std::vector<AnimatorState>> ProjectResources::read_states(Span place, std::string_view /*path*/,
                                                                        Diagnostics& diagnostics) {
    report(diagnostics, Rule::MissingAsset, place, "this version cannot read animator controllers")
        .with_help("list the states below the declaration instead");
    return std::nullopt;
}

} // namespace plotc
