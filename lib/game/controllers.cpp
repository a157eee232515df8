#include "game/controllers.hpp"

#include "base/line_index.hpp"
#include "base/state_hash.hpp"
#include "base/unicode.hpp"
#include "system/parallel.hpp"

#include <algorithm>
#include <set>

namespace plotc {
namespace {

bool is_override_name(std::string_view path) { return file_extension(path) == ".overridecontroller"; }

std::optional<std::string> path_under(const std::string& parent, std::span<const std::string> names,
                                      std::int32_t hash) {
    std::string path = parent + ".";
    for (const std::string& name : names) {
        if (state_hash(path.replace(parent.size() + 1, std::string::npos, name)) == hash) {
            return path;
        }
    }
    return std::nullopt;
}

} // namespace

Controllers::Controllers(const FileSystem& files, const std::string& root, const std::vector<std::string>& paths)
    : files_(files), others_(files, unity::asset_folders(files, child_path(root, "Assets/any"), root), searched_) {
    std::ranges::copy_if(paths, std::back_inserter(paths_), [](const std::string& path) {
        return file_extension(path) == ".controller" || is_override_name(path);
    });
    for (const std::string& path : paths) {
        if (path.ends_with(".anim")) {
            clip_names_.emplace_back(file_stem(path));
        }
    }
}

SourceFile Controllers::read_text(const std::string& path) const {
    try {
        return files_.read_source(path, path, Language::Other);
    } catch (const Failure&) {
        return {};
    }
}

std::optional<Controllers::Found> Controllers::read(std::string guid) {
    for (std::set<std::string> followed; by_guid_.contains(guid) && followed.insert(guid).second;) {
        const std::string& path = by_guid_.at(guid);
        const SourceFile source = read_text(path);
        if (!is_override_name(path)) {
            Found found{path, unity::read_controller(source, others_), followed.size() > 1};
            return found.controller.damage ? std::nullopt : std::optional(std::move(found));
        }
        for (const unity::Object& object : unity::read_unity_file(source).objects) {
            guid = object.fields["m_Controller"]["guid"].text;
        }
    }
    return std::nullopt;
}

const Controllers::Found* Controllers::find(const std::string& guid) {
    for (const std::string& path : found_.empty() ? std::span(paths_) : std::span<std::string>()) {
        by_guid_.emplace(unity::meta_field(files_, path, "guid:"), path);
    }
    by_guid_.erase("");
    const auto [known, is_new] = found_.try_emplace(guid);
    if (is_new) {
        known->second = read(guid);
    }
    return known->second ? &*known->second : nullptr;
}

const std::vector<Controllers::NamesInFile>& Controllers::names() {
    if (!names_.empty()) {
        return names_;
    }
    names_.resize(paths_.size());
    // Parsing every controller of a large game would take seconds, and only these lines are needed.
    parallel_for(paths_.size(), [&](std::size_t i) {
        const SourceFile source = read_text(paths_[i]);
        bool is_machine = false;
        bool is_state = false;
        for (const std::string_view line : split_lines(source.text)) {
            if (line.starts_with("--- ")) {
                is_machine = line.starts_with("--- !u!1107 ");
                is_state = line.starts_with("--- !u!1102 ");
            } else if ((is_machine || is_state) && line.starts_with("  m_Name:")) {
                names_[i].all.push_back(unity::read_plain_yaml(line).value_or(unity::Yaml())["m_Name"].text);
                if (is_machine) {
                    names_[i].machines.push_back(names_[i].all.back());
                }
            }
        }
    });
    names_.push_back({{}, clip_names_});
    return names_;
}

std::optional<std::string> Controllers::former_path(std::int32_t hash, std::span<const AnimatorState> states) {
    // Each try is another chance in four thousand million of a name that only happens to fit, so they are limited.
    constexpr std::size_t most_tries = 400'000;
    std::set<std::int32_t> parent_hashes;
    std::ranges::transform(states, std::inserter(parent_hashes, parent_hashes.end()), &AnimatorState::parent_hash);
    std::vector<std::string> live_parents;
    for (const AnimatorState& state : states) {
        if (state.parent_hash == 0 || parent_hashes.contains(state.hash)) {
            live_parents.push_back(state.path);
        }
    }
    std::size_t tries = 0;
    for (const NamesInFile& file : names()) {
        std::vector<std::string> parents = live_parents;
        parents.insert(parents.end(), file.machines.begin(), file.machines.end());
        for (std::size_t i = 0; i < file.machines.size() * file.machines.size() && i < 64; ++i) {
            parents.push_back(file.machines[i / file.machines.size()] + "." + file.machines[i % file.machines.size()]);
        }
        for (const std::string& parent : parents) {
            if (tries += file.all.size(); tries > most_tries) {
                return std::nullopt;
            }
            if (std::optional<std::string> path = path_under(parent, file.all, hash)) {
                return path;
            }
        }
    }
    return std::nullopt;
}

} // namespace plotc
