#include "game/scene_faults.hpp"

#include "base/spelling.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace plotc {

unity::Place SceneComponent::own_place(const unity::Property* property) const {
    if (property != nullptr && property->file == address.file) {
        return property->place();
    }
    const unity::SceneObject& object = *address.file->find(address.path.front());
    return object.place_of(object.source.line_at(0));
}

unity::Place SceneComponent::place_of(std::string_view path) const {
    const unity::Property* property = values.find(path);
    return property != nullptr ? property->place() : own_place(nullptr);
}

bool is_scene_name(std::string_view path) { return file_extension(path) == ".unity"; }

std::string advice_in_unity(const std::optional<std::string>& meant, const std::string& cure) {
    return (meant ? did_you_mean(*meant) + " In" : "in") + " Unity, " + cure;
}

Span span_of(Sources& sources, const unity::Place& place) {
    SourceFile line{place.path, Language::Other, place.line};
    line.lines_left_out_above = place.lines_above;
    return {sources.add(std::move(line)), place.marked};
}

void SceneFaults::add(Holder holder, const unity::Place& place, Diagnostic diagnostic) {
    const auto [fault, is_new] = faults_.try_emplace({place.path, place.lines_above, diagnostic.message});
    if (is_new) {
        fault->second = {std::move(diagnostic), place};
    }
    fault->second.holders.push_back(std::move(holder));
}

std::vector<GameFinding> SceneFaults::finish(Sources& sources) {
    std::vector<GameFinding> findings;
    for (auto& [key, fault] : std::exchange(faults_, {})) {
        // A prefab is named only if no scene uses it.
        std::stable_partition(fault.holders.begin(), fault.holders.end(),
                              [](const Holder& holder) { return is_scene_name(holder.file); });
        GameFinding& finding = findings.emplace_back(GameFinding{std::move(fault.diagnostic)});
        std::vector<std::string> names;
        for (const Holder& holder : fault.holders) {
            // The holders of one file come together.
            if (finding.scenes.empty() || finding.scenes.back() != holder.file) {
                if (names.empty() || is_scene_name(holder.file)) {
                    names.emplace_back(file_name(holder.file));
                }
                finding.scenes.push_back(holder.file);
            }
        }
        const std::string& object = fault.holders.front().name;
        finding.diagnostic.span = span_of(sources, fault.place);
        finding.diagnostic.message = fmt::format("{} in {} {}", object.empty() ? unnamed_ : noun_ + " `" + object + "`",
                                                 list_names(names), finding.diagnostic.message);
    }
    return findings;
}

} // namespace plotc
