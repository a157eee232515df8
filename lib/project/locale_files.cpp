#include "project/locale_files.hpp"

#include "strings/catalog.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

SourceFile read_locale_file(const std::string& path, const std::string& locale) {
    if (!catalog_format(path)) {
        throw Failure(fmt::format("{} is not named like a file of translations", shown_path(path)),
                      "these end in .po, .xlf or .csv; from a spreadsheet, save a copy as CSV UTF-8");
    }
    if (kind_of(path) == FileKind::Missing) {
        throw Failure(fmt::format("there is no file {}", shown_path(path)),
                      fmt::format("mend the path, or make the file with `plotc strings export --locale {} -o {}`",
                                  locale, shown_path(path)));
    }
    std::optional<std::string> bytes = read_file(path, max_file_bytes);
    return bytes ? decode_catalog(shown_path(path), std::move(*bytes))
                 : oversized_source(shown_path(path), Language::Other);
}

} // namespace

void open_locales(Project& project) {
    for (const ListedLocale& listed : project.config.locales) {
        const std::string path = project.path_of(listed);
        LocaleFile& locale = project.locales.emplace_back(LocaleFile{listed});
        try {
            project.sources.add(read_locale_file(path, listed.name));
            locale.file = project.files.add({path, Language::Other});
        } catch (const Failure& failure) {
            locale.failure = failure;
            project.searched.files.push_back(path);
        }
    }
}

} // namespace plotc
