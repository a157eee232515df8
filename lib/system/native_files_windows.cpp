#include "system/native_files.hpp"
#include "system/win32.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace plotc::platform {
namespace {

constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
/// Pipes and shares refuse a very large read or write.
constexpr std::size_t most_at_once = 1U << 24U;

HANDLE native(Handle file) { return std::bit_cast<HANDLE>(file); }

/// With the prefix that lifts the limit of 260 characters, whatever the machine's own setting is.
std::wstring native(const std::string& path) {
    const std::wstring given = to_wide(path);
    std::wstring full =
        filled_text([&](wchar_t* text, DWORD size) { return GetFullPathNameW(given.c_str(), size, text, nullptr); });
    if (full.empty() || full.starts_with(LR"(\\.\)") || full.starts_with(LR"(\\?\)")) {
        return full;
    }
    return full.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

/// In the words that other systems use, where there are some, since Windows's own are in the user's code page.
std::error_code error_of(DWORD code) {
    switch (code) {
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE: return std::make_error_code(std::errc::device_or_resource_busy);
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
    case ERROR_PIPE_NOT_CONNECTED: return std::make_error_code(std::errc::broken_pipe);
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_PATHNAME:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME: return std::make_error_code(std::errc::no_such_file_or_directory);
    default: break;
    }
    const std::error_condition known = std::system_category().default_error_condition(static_cast<int>(code));
    return {known.value(), known.category()};
}

std::error_code error_unless(BOOL succeeded) { return succeeded != 0 ? std::error_code() : error_of(GetLastError()); }

/// Opens a file or a folder, through any link, for no more than `access`.
OwnedHandle look_at(const std::string& path, DWORD access = FILE_READ_ATTRIBUTES, DWORD sharing = share_all) {
    HANDLE handle =
        CreateFileW(native(path).c_str(), access, sharing, nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    return OwnedHandle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
}

std::optional<BY_HANDLE_FILE_INFORMATION> information_on(HANDLE handle) {
    BY_HANDLE_FILE_INFORMATION information{};
    return handle != nullptr && GetFileType(handle) == FILE_TYPE_DISK &&
                   GetFileInformationByHandle(handle, &information) != 0
               ? std::optional(information)
               : std::nullopt;
}

std::uint64_t joined(DWORD high, DWORD low) { return std::uint64_t{high} << 32U | low; }

FileIdentity identity_of(const BY_HANDLE_FILE_INFORMATION& information) {
    return {information.dwVolumeSerialNumber, joined(information.nFileIndexHigh, information.nFileIndexLow)};
}

FileKind kind_with(DWORD attributes) {
    return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileKind::Folder : FileKind::File;
}

bool is_console(Handle file) {
    DWORD mode = 0;
    return GetFileType(native(file)) == FILE_TYPE_CHAR && GetConsoleMode(native(file), &mode) != 0;
}

std::error_code read_console(Handle file, std::span<char> buffer, std::size_t& count) {
    static std::string typed;
    std::array<wchar_t, 4096> wide{};
    DWORD size = 0;
    if (typed.empty() && ReadConsoleW(native(file), wide.data(), DWORD{wide.size()}, &size, nullptr) == 0) {
        return error_unless(FALSE);
    }
    constexpr wchar_t control_z = 0x1A; // This is how one types the end of input.
    typed += wide[0] == control_z ? "" : from_wide({wide.data(), size});
    count = typed.copy(buffer.data(), buffer.size());
    typed.erase(0, count);
    return {};
}

std::error_code write_console(Handle file, std::string_view bytes) {
    const std::wstring wide = to_wide(bytes);
    for (std::wstring_view rest = wide; !rest.empty();) {
        auto size = static_cast<DWORD>(std::min<std::size_t>(rest.size(), 8192));
        size -= size > 1 && IS_HIGH_SURROGATE(rest[size - 1]) ? 1 : 0;
        if (WriteConsoleW(native(file), rest.data(), size, &size, nullptr) == 0) {
            return error_unless(FALSE);
        }
        rest.remove_prefix(size);
    }
    return {};
}

} // namespace

Handle handle_of(Stream stream) {
    constexpr std::array<DWORD, 3> names{STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
    return Handle{reinterpret_cast<std::intptr_t>(GetStdHandle(names.at(static_cast<std::size_t>(stream))))};
}

std::error_code open_file(const std::string& path, Access access, Handle& file) {
    // Only a device or a pipe is ever overwritten, and those are there already.
    HANDLE opened = CreateFileW(native(path).c_str(), access == Access::Read ? GENERIC_READ : GENERIC_WRITE, share_all,
                                nullptr, access == Access::CreateNew ? CREATE_NEW : OPEN_EXISTING, 0, nullptr);
    const std::error_code error = error_unless(opened != INVALID_HANDLE_VALUE);
    file = Handle{reinterpret_cast<std::intptr_t>(opened)};
    return error && kind_of(path) == FileKind::Folder ? std::make_error_code(std::errc::is_a_directory) : error;
}

std::error_code close_file(Handle file) { return error_unless(CloseHandle(native(file))); }

std::error_code read_some(Handle file, std::span<char> buffer, std::size_t& count) {
    count = 0;
    if (is_console(file)) {
        return read_console(file, buffer, count);
    }
    DWORD size = 0;
    std::error_code error;
    // A write of nothing into a pipe arrives as a read of nothing, and the pipe is then still there to look into.
    do {
        error = error_unless(ReadFile(native(file), buffer.data(),
                                      static_cast<DWORD>(std::min(buffer.size(), most_at_once)), &size, nullptr));
    } while (!error && size == 0 && PeekNamedPipe(native(file), nullptr, 0, nullptr, nullptr, nullptr) != 0);
    count = size;
    return error == std::errc::broken_pipe ? std::error_code() : error;
}

std::error_code read_at(Handle file, std::uint64_t offset, std::span<char> buffer, std::size_t& count) {
    count = 0;
    LARGE_INTEGER distance{};
    distance.QuadPart = static_cast<LONGLONG>(offset);
    const std::error_code error = error_unless(SetFilePointerEx(native(file), distance, nullptr, FILE_BEGIN));
    return error ? error : read_some(file, buffer, count);
}

std::error_code write_all(Handle file, std::string_view bytes) {
    if (is_console(file)) {
        return write_console(file, bytes);
    }
    for (DWORD size = 0; !bytes.empty(); bytes.remove_prefix(size)) {
        if (WriteFile(native(file), bytes.data(), static_cast<DWORD>(std::min(bytes.size(), most_at_once)), &size,
                      nullptr) == 0) {
            return error_unless(FALSE);
        }
    }
    return {};
}

std::error_code sync_file(Handle file) { return error_unless(FlushFileBuffers(native(file))); }

OpenFileFacts facts_of(Handle file) {
    const auto information = information_on(native(file));
    return information
               ? OpenFileFacts{joined(information->nFileSizeHigh, information->nFileSizeLow), identity_of(*information)}
               : OpenFileFacts{};
}

std::error_code find_working_folder(std::string& folder) {
    const std::wstring found = filled_text([](wchar_t* text, DWORD size) { return GetCurrentDirectoryW(size, text); });
    const std::error_code error = error_unless(!found.empty());
    folder = join_path("", from_wide(found));
    return error;
}

FileKind kind_of(const std::string& path) {
    const std::wstring name = native(path);
    if (name.starts_with(LR"(\\.\)")) {
        return FileKind::Other; // To look at a pipe would be to connect to it.
    }
    const DWORD attributes = GetFileAttributesW(name.c_str());
    if (attributes == INVALID_FILE_ATTRIBUTES) {
        return error_unless(FALSE) == std::errc::no_such_file_or_directory ? FileKind::Missing : FileKind::Other;
    }
    const bool may_be_link = (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0;
    return may_be_link && !look_at(path) ? FileKind::Missing : kind_with(attributes);
}

FileStamp stamp_of(const std::string& path) {
    const FileKind kind = kind_of(path);
    const auto information =
        kind == FileKind::File || kind == FileKind::Folder ? information_on(look_at(path).get()) : std::nullopt;
    if (!information) {
        return {kind};
    }
    constexpr std::int64_t from_1601_to_1970 = 11'644'473'600'000'000;
    const FILETIME written = information->ftLastWriteTime; // It counts tenths of a microsecond.
    return {kind, joined(information->nFileSizeHigh, information->nFileSizeLow),
            static_cast<std::int64_t>(joined(written.dwHighDateTime, written.dwLowDateTime) / 10) - from_1601_to_1970,
            identity_of(*information).number};
}

FileDetails details_of(const std::string& path) {
    const auto information = information_on(look_at(path).get());
    return information ? FileDetails{identity_of(*information), information->nNumberOfLinks,
                                     (information->dwFileAttributes & FILE_ATTRIBUTE_READONLY) != 0}
                       : FileDetails{};
}

std::optional<std::string> resolve_path(const std::string& path) {
    const OwnedHandle file = native(path).starts_with(LR"(\\.\)") ? nullptr : look_at(path);
    const std::wstring real = filled_text(
        [&](wchar_t* text, DWORD size) { return file ? GetFinalPathNameByHandleW(file.get(), text, size, 0) : 0; });
    return real.empty() ? std::nullopt : std::optional(join_path("", from_wide(real)));
}

/// A link that leads somewhere is followed by resolve_path. One that leads nowhere counts as a missing file.
std::optional<std::string> link_target(const std::string& /*path*/) { return std::nullopt; }

std::error_code list_folder(const std::string& folder, std::vector<FolderEntry>& entries) {
    const std::wstring name = native(folder);
    WIN32_FIND_DATAW entry{};
    HANDLE search = FindFirstFileExW((name + (name.ends_with(L'\\') ? L"*" : L"\\*")).c_str(), FindExInfoBasic, &entry,
                                     FindExSearchNameMatch, nullptr, FIND_FIRST_EX_LARGE_FETCH);
    if (search == INVALID_HANDLE_VALUE) {
        // An empty drive has not even a `.` to find.
        return GetLastError() == ERROR_FILE_NOT_FOUND ? std::error_code() : error_unless(FALSE);
    }
    const std::unique_ptr<void, decltype(&FindClose)> closer(search, &FindClose);
    do {
        // OneDrive's files are reparse points too, but they are no links.
        const bool is_link = (entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
                             IsReparseTagNameSurrogate(entry.dwReserved0) != 0;
        entries.push_back({from_wide(entry.cFileName), kind_with(entry.dwFileAttributes), is_link});
    } while (FindNextFileW(search, &entry) != 0);
    return error_unless(GetLastError() == ERROR_NO_MORE_FILES);
}

/// While a file was mapped here, no build could replace it.
MappedFile map_file(const std::string& /*path*/) { return {}; }

std::error_code create_folder(const std::string& path) {
    return error_unless(CreateDirectoryW(native(path).c_str(), nullptr));
}

/// A new file has the permissions of its folder. replace_file carries the old one's attributes over.
std::error_code copy_permissions(const std::string& /*path*/, Handle /*file*/) { return {}; }

bool is_held(const std::string& path) {
    return !look_at(path, GENERIC_READ, 0) && GetLastError() == ERROR_SHARING_VIOLATION;
}

std::error_code replace_file(const std::string& draft, const std::string& destination) {
    const std::wstring target = native(destination);
    const DWORD attributes = GetFileAttributesW(target.c_str());
    const bool has_attributes =
        attributes != INVALID_FILE_ATTRIBUTES && (attributes & (FILE_ATTRIBUTE_READONLY | FILE_ATTRIBUTE_HIDDEN)) != 0;
    // FileWriter has decided whether a read-only file may be replaced, and Windows would refuse every one.
    if (has_attributes) {
        SetFileAttributesW(target.c_str(), FILE_ATTRIBUTE_NORMAL);
    }
    const std::error_code error =
        error_unless(MoveFileExW(native(draft).c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING));
    if (const OwnedHandle file = error ? nullptr : look_at(destination, FILE_WRITE_ATTRIBUTES)) {
        FILETIME now{};
        GetSystemTimeAsFileTime(&now);
        SetFileTime(file.get(), nullptr, nullptr, &now);
    }
    if (has_attributes) {
        SetFileAttributesW(target.c_str(), attributes);
    }
    return error;
}

void remove_file(const std::string& path) { DeleteFileW(native(path).c_str()); }

} // namespace plotc::platform
