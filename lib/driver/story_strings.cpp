#include "driver/story_strings.hpp"

#include "project/assets.hpp"
#include "strings/varying_parts.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

std::vector<ExportedString> describe_strings(const Compilation& compilation, const Inventory& inventory) {
    const Project& project = compilation.project;
    std::vector<Span> spans;
    for (const PlayerString& string : inventory) {
        spans.push_back(written_span(project, string.span));
    }
    const std::vector<Location> locations = locate(project.sources, spans);
    // Relative to the project, so that the file is the same from whichever folder it is written.
    std::vector<std::string> paths;
    for (const ProjectFile& file : project.files) {
        paths.push_back(relative_path(file.path, project.root));
    }
    std::vector<ExportedString> strings;
    strings.reserve(inventory.size());
    for (const PlayerString& string : inventory) {
        const std::size_t i = strings.size();
        const PlayerString* before = string.previous ? &inventory[*string.previous] : nullptr;
        strings.push_back({.id = string.id,
                           .source = string.message,
                           .kind = std::string(name_of(string.kind)),
                           .speaker = string.speaker,
                           .direction = string.direction,
                           .location = fmt::format("{}:{}", paths[raw(spans[i].file)], locations[i].line),
                           .line_before = before != nullptr ? as_cue(before->speaker, before->message) : "",
                           .comment = string.comment,
                           .former_ids = string.former_ids,
                           .parts = explain_parts(compilation.story.bundle, string)});
    }
    return strings;
}

} // namespace

StoryStrings gather_strings(const Compilation& compilation) {
    StoryStrings story{compilation, take_inventory(compilation.story, compilation.project.sources)};
    story.exported = describe_strings(compilation, story.inventory);
    return story;
}

std::string as_cue(std::string_view speaker, std::string_view words) {
    return speaker.empty() ? std::string(words) : fmt::format("{}: {}", speaker, words);
}

} // namespace plotc
