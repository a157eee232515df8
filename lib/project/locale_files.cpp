#include "project/locale_files.hpp"

#include "strings/catalog.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

SourceFile read_locale_file(const FileSystem& files, const std::string& path, const std::string& locale) {
    if (!catalog_format(path)) {
        throw Failure(fmt::format("{} is not named like a file of translations", files.shown_path(path)),
                      "these end in .po, .xlf or .csv; from a spreadsheet, save a copy as CSV UTF-8");
    }
    if (files.kind_of(path) == FileKind::Missing) {
        throw Failure(fmt::format("there is no file {}", files.shown_path(path)),
                      fmt::format("mend the path, or make the file with `plotc strings export --locale {} -o {}`",
                                  locale, files.shown_path(path)));
    }
    return decode_catalog(files.shown_path(path), files.read(path, max_file_bytes).bytes);
}

} // namespace

void open_locales(Project& project) {
    for (const ListedLocale& listed : project.config.locales) {
        const std::string path = project.path_of(listed);
        LocaleFile& locale = project.locales.emplace_back(LocaleFile{listed});
        try {
            project.sources.add(read_locale_file(*project.file_system, path, listed.name));
            locale.file = project.files.add({path, Language::Other});
        } catch (const Failure& failure) {
            locale.failure = failure;
            project.searched.files.push_back(path);
        }
    }
}

} // namespace plotc
