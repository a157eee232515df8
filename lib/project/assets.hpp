// Unity's dialogue assets as members of a project.
//
// Each is in the project twice: as the script that it is converted to, which the phases compile like any other, and as
// itself, which is what diagnostics point into.
#pragma once

#include "project/project.hpp"
#include "report/finding.hpp"

namespace plotc {

bool is_asset_name(std::string_view path);

/// Takes out of `found` the assets that plainly hold no dialogue, so that a game's meshes and fonts are never all in
/// memory at once.
void drop_other_assets(Project& project, std::vector<ProjectFile>& found);

/// Replaces each file that is marked as generated, and holds an asset's text, with its script, or drops it if it is no
/// dialogue. Throws Failure for one that is no dialogue and is required.
void convert_assets(Project& project);

/// What the project's own scripts declare, leaving out the files that `skips`.
unity::SharedNames names_in_scripts(const Project& project, const std::function<bool(const ProjectFile&)>& skips);

/// Where a place in a generated script lies in its asset. Any other place is given back as it is.
Span written_span(const Project& project, Span span);

/// Moves the diagnostics of generated scripts into their assets, and adds what was found in the assets themselves.
void move_to_assets(const Project& project, Diagnostics& diagnostics);

/// The other way, for a picture of the story: gives each finding in an asset the span of the generated node or step
/// that it is about. Its place, which is what is shown, stays.
void attach_to_scripts(const Project& project, const Story& story, std::vector<Finding>& findings);

/// The Failure for a damaged file, for verbs that print no findings.
Failure failure_of(const SourceFile& file, const unity::Damage& damage);
/// The same, for an asset that is no dialogue.
Failure failure_of(const SourceFile& file, const unity::AssetReading& reading);

} // namespace plotc
