#pragma once

#include <map>
#include <mutex>
#include <string>

namespace plotc {

/// Windows and Macs open `STORY` where the disk has `story`, but plotc compares paths as text. This finds the spelling
/// that a listing would give. It asks the disk rather than the system, since any system can mount a disk of either
/// kind.
class StoredNames {
  public:
    /// As FileSystem::stored_path.
    std::string spell(const std::string& absolute);

  private:
    /// A folder's names, by their form with case and accents evened out.
    using Names = std::multimap<std::string, std::string>;

    std::string spell_name(const std::string& folder, const std::string& name);

    std::mutex guard_;
    std::map<std::string, Names> folders_;
};

} // namespace plotc
