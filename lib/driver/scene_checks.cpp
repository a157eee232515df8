#include "driver/scene_checks.hpp"

#include "driver/component_checker.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

class SceneChecker {
  public:
    explicit SceneChecker(std::span<const Compilation* const> compilations) : compilations_(compilations) {
        std::set<std::string_view> compiled;
        for (const Compilation* compilation : compilations) {
            if (!compilation->project.story_components.empty()) {
                files_ = compilation->project.file_system;
            }
        }
        for (const Compilation* compilation : files_ != nullptr ? compilations : compilations.first(0)) {
            std::ranges::for_each(compilation->project.files,
                                  [&](const ProjectFile& file) { compiled.insert(file.path); });
        }
        has_all_scripts_ = std::ranges::all_of(compilations, [&](const Compilation* compilation) {
            return std::ranges::all_of(compilation->project.scripts_of_game,
                                       [&](const std::string& path) { return compiled.contains(path); });
        });
    }

    SceneReport run() {
        for (const Compilation* compilation : compilations_) {
            for (const StoryComponent& component : compilation->project.story_components) {
                ++report_.components.found;
                if (const std::string_view why_not = check(component); !why_not.empty()) {
                    ++report_.components.unchecked;
                    report_.details.push_back(fmt::format("the object `{}` in {} is not checked, as {}",
                                                          component.holder.name,
                                                          files_->shown_path(component.holder.file), why_not));
                }
            }
        }
        for (GameFinding& found : checker_.finish(report_.sources)) {
            const Severity severity = found.diagnostic.is_only_warning ? Severity::Warning : Severity::Error;
            report_.findings.push_back({std::move(found.diagnostic), severity});
        }
        std::ranges::for_each(report_.sources.rows(),
                              [&](SourceFile& file) { file.path = files_->shown_path(file.path); });
        locate(report_.sources, report_.findings);
        return std::move(report_);
    }

  private:
    /// With no folder, it may be any.
    const std::vector<const Compilation*>& stories_in(const std::string& folder) {
        const auto [known, is_new] = stories_.try_emplace(folder);
        const auto is_inside = [&](const ProjectFile& file) {
            return file.language != Language::Other && (folder.empty() || is_within(file.path, folder));
        };
        for (const Compilation* compilation : is_new ? compilations_ : compilations_.first(0)) {
            if (std::ranges::any_of(compilation->project.files, is_inside)) {
                known->second.push_back(compilation);
            }
        }
        return known->second;
    }

    /// Gives why it cannot be checked, or nothing.
    std::string_view check(const StoryComponent& component) {
        const std::vector<const Compilation*>& stories = stories_in(component.story_folder);
        if (component.is_partial) {
            return "its prefab cannot be read";
        }
        if (stories.empty()) {
            return "its story is not under the paths that were given";
        }
        if (std::ranges::any_of(stories, &Compilation::has_errors)) {
            return "the story has errors";
        }
        std::vector<const Compilation*> having;
        std::ranges::copy_if(stories, std::back_inserter(having), [&](const Compilation* story) {
            return story->story.bundle.find_link(component.link).has_value();
        });
        if (having.size() > 1 || (having.empty() && component.story_folder.empty() && !has_all_scripts_)) {
            return "the game has several stories, and no .plotstory file says which is this one's";
        }
        having.empty() ? checker_.report_dangling(component, stories)
                       : checker_.check(component, having.front()->story);
        return "";
    }

    std::span<const Compilation* const> compilations_;
    const FileSystem* files_ = nullptr; ///< Null if there is no component.
    bool has_all_scripts_ = false;
    std::map<std::string, std::vector<const Compilation*>> stories_;
    ComponentChecker checker_;
    SceneReport report_;
};

} // namespace

SceneReport check_scenes(std::span<const Compilation* const> compilations) { return SceneChecker(compilations).run(); }

} // namespace plotc
