#pragma once

#include "system/file_system.hpp"

namespace plotc {

/// A pattern over paths: `*` and `?` stay within a name, `**` crosses folders, and `{a,b}` is either. A pattern with
/// none of these that names a folder means all that is below it. Case is free in the extension, as it is for scripts.
class Glob {
  public:
    /// `pattern` is relative to `folder`, whose own name is taken literally.
    Glob(std::string_view folder, std::string_view pattern);

    /// Where the disk takes `Story` for `story`, so will the names that come before the first wildcard.
    void follow_stored_names(const FileSystem& files);

    bool matches(std::string_view absolute) const;
    /// Whether everything below this folder matches.
    bool covers(std::string_view folder) const;
    /// Adds the files that match, searching only where they can be.
    void find(const FileSystem& files, const std::function<bool(const std::string&)>& enters, Listing& listing) const;

  private:
    struct Alternative {
        std::string base;               ///< The path before the first wildcard, or the first name that is not ASCII.
        std::vector<std::string> names; ///< The rest.
    };

    /// The same, with its base taken as far as the names exist as they are spelt.
    static Alternative narrowed(const FileSystem& files, Alternative alternative);

    std::vector<Alternative> alternatives_;
};

/// Whether one of `patterns` has the last name of `folder` among its own names, written out.
bool names_folder(std::span<const std::string> patterns, std::string_view folder);

} // namespace plotc
