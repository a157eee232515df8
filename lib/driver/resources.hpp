#pragma once

#include "project/project.hpp"
#include "unity_assets/guid_index.hpp"

namespace plotc {

/// Finds the files that declarations name, and notes them in the project as things that its bundle depends on.
class ProjectResources final : public Resources {
  public:
    explicit ProjectResources(Project& project) : project_(project) {}

    std::vector<std::string> list_assets(FileId from, std::string_view pattern) override;
    std::optional<std::vector<AnimatorState>> read_states(Span span, std::string_view path,
                                                          Diagnostics& diagnostics) override;

  private:
    Project& project_;
    std::map<std::vector<std::string>, unity::GuidIndex> indexes_; ///< By the folders that they search.
};

} // namespace plotc
