#include "driver/resources.hpp"

#include "project/assets.hpp"
#include "system/glob.hpp"
#include "system/memo.hpp"
#include "unity_assets/controller.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

std::string advise_on_missing(const FileSystem& files, const std::string& file, std::string_view written) {
    if (written.find('\\') != std::string_view::npos) {
        return "write paths with forward slashes, on Windows too";
    }
    std::vector<std::string> names;
    if (files.kind_of(parent_path(file)) == FileKind::Folder) {
        Listing beside;
        files.list_files(
            parent_path(file), [](const std::string&) { return false; }, beside);
        std::ranges::sort(beside.files);
        for (const std::string& other : beside.files) {
            if (file_extension(other) == ".controller") {
                names.emplace_back(file_name(other));
            }
        }
    }
    const std::optional<std::string> nearest = nearest_name(file_name(file), names);
    return nearest ? did_you_mean(*nearest) : "the path starts at the folder of this script";
}

} // namespace

std::vector<std::string> ProjectResources::list_assets(FileId from, std::string_view pattern) {
    const FileSystem& files = *project_.file_system;
    const std::string folder = parent_path(project_.files[from].path);
    return remembered(files, fmt::format("the assets from {}\n{}", folder, pattern), [&] {
        Listing found;
        Glob(folder, pattern)
            .find(
                files, [](const std::string&) { return true; }, found);
        append(project_.searched.folders, std::move(found.folders));
        std::vector<std::string> stems;
        for (const std::string& file : found.files) {
            if (!file.ends_with(".meta") || pattern.ends_with(".meta")) { // Unity keeps one beside every asset
                stems.emplace_back(file_stem(file));
            }
        }
        std::ranges::sort(stems);
        return stems;
    });
}

std::optional<std::vector<AnimatorState>> ProjectResources::read_states(Span span, std::string_view path,
                                                                        Diagnostics& diagnostics) {
    const FileSystem& files = *project_.file_system;
    const std::string folder = parent_path(project_.files[span.file].path);
    const std::string file = files.absolute_path(join_path(folder, path));
    if (files.kind_of(file) != FileKind::File) {
        report(diagnostics, Rule::MissingAsset, span, fmt::format("there is no file `{}`", path))
            .with_help(advise_on_missing(files, file, path));
        return std::nullopt;
    }
    // Outside a Unity project, clips are looked for below the folder that holds both the script and the controller.
    std::string common = file_name(project_.files[FileId{0}].path) == config_name ? project_.root : folder;
    common = is_within(file, common) ? common
                                     : (is_within(file, parent_path(common)) ? parent_path(common) : parent_path(file));
    const std::vector<std::string> folders = unity::asset_folders(files, file, common);
    const auto read = [&] {
        const SourceFile source = files.read_source(file, files.shown_path(file), Language::Other);
        project_.searched.files.push_back(file);
        unity::Controller controller = unity::read_controller(
            source, indexes_.try_emplace(folders, files, folders, project_.searched).first->second);
        if (controller.damage) {
            throw failure_of(source, *controller.damage);
        }
        if (controller.states.empty()) {
            throw Failure(fmt::format("{} has no layers", source.path), "add a layer with some states in Unity");
        }
        return std::move(controller.states);
    };
    try {
        return remembered(files, fmt::format("the states of {}\n{}", file, common), read);
    } catch (const Failure& failure) {
        report(diagnostics, Rule::MissingAsset, span, fmt::format("this controller cannot be read: {}", failure.what()))
            .with_help(failure.help);
        return std::nullopt;
    }
}

} // namespace plotc
