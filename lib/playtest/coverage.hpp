// Which lines and options the tests play. A line is played when it is shown, and an option when it is chosen.
#pragma once

#include "base/json_writer.hpp"
#include "project/project.hpp"
#include "report/finding.hpp"
#include "system/file_writer.hpp"

namespace plotc::playtest {

class Coverage {
  public:
    /// `plays` is by step. The project must outlive this. A script that several projects share is counted once.
    void add(const Project& project, const Story& story, std::span<const std::uint64_t> plays);

    /// What no test plays, one a line, and then the totals.
    std::string as_text() const;
    void write(JsonWriter& json) const;
    std::string as_lcov() const;

  private:
    struct Item {
        Location location;
        std::string id;
        bool is_option = false;
        std::uint64_t plays = 0;
    };

    /// How many are played, and how many there are.
    std::pair<std::size_t, std::size_t> share(bool of_options) const;

    /// By file, line and column, and by how many others of the project stand at that very place, as in an asset.
    std::map<std::tuple<std::string_view, std::uint32_t, std::uint32_t, std::size_t>, Item> items_;
};

/// It replaces only an earlier lcov file.
OutputKind lcov_output();

} // namespace plotc::playtest
