#include "unity_assets/scene_file.hpp"

#include "base/scan.hpp"
#include "base/unicode.hpp"

#include <algorithm>
#include <charconv>
#include <fmt/core.h>
#include <numeric>

namespace plotc::unity {
namespace {

constexpr std::string_view object_opening = "--- !u!";
constexpr std::size_t scan_block_bytes = std::size_t{256} << 10U;
/// The objects that are asked for are components and prefab instances. A mesh may be far larger, and is never parsed.
constexpr std::uint64_t largest_object_bytes = std::uint64_t{16} << 20U;

std::string_view guid_on(std::string_view line) {
    constexpr std::string_view key = "guid: ";
    const std::size_t at = line.find(key);
    return at == std::string_view::npos ? "" : take_while(line.substr(at + key.size()), is_name_part);
}

std::string why_unreadable(std::string_view start) {
    if (start.starts_with("version https://git-lfs")) {
        return "is a Git LFS pointer; run `git lfs pull`";
    }
    return start.empty() ? "is empty"
                         : "is not in Unity's text format; Unity writes that if Asset Serialization is Force Text, "
                           "and the file holds no baked data of its own";
}

} // namespace

ObjectId parse_id(std::string_view text) {
    ObjectId id = 0;
    std::from_chars(text.data(), text.data() + text.size(), id);
    return id;
}

Place SceneObject::place_of(Slice slice) const {
    const Slice line = source.line_at(slice.begin);
    const std::string_view above = source.view({0, line.begin});
    const auto lines = std::max(std::ranges::count(above, '\n'), std::ranges::count(above, '\r'));
    return {source.path,
            lines_above + static_cast<std::uint32_t>(lines),
            std::string(source.view(line)),
            {slice.begin - line.begin, std::min(slice.end, line.end) - line.begin}};
}

SceneFile::SceneFile(const FileSystem& files, std::string path, std::span<const std::string> script_guids)
    : files_(&files), path_(std::move(path)) {
    try {
        scan(script_guids);
    } catch (const Failure&) {
        damage = "cannot be read";
    }
    if (!damage.empty()) {
        components.clear();
        instances.clear();
        forget(true);
    }
    starts_.shrink_to_fit();
}

void SceneFile::scan(std::span<const std::string> script_guids) {
    thread_local std::string buffer(scan_block_bytes, '\0');
    bool is_in_long_line = false;
    for (bool is_last = false; !is_last && damage.empty();) {
        std::string_view block = files_->read_part(path_, size_, buffer);
        is_last = block.size() < buffer.size();
        if (const std::string_view text = block.substr(block.starts_with("\xEF\xBB\xBF") ? 3 : 0);
            size_ == 0 && !text.starts_with("%YAML") && !text.starts_with(object_opening)) {
            damage = why_unreadable(text);
        }
        const char* const end = block.data() + block.size();
        const char* line = block.data();
        // A CR at the end of a block waits for the next, which may start with its LF.
        for (const char* stop = find_any<'\n', '\r'>(line, end); stop != end && (is_last || stop + 1 != end);
             stop = find_any<'\n', '\r'>(line, end)) {
            if (!std::exchange(is_in_long_line, false)) {
                read_line({line, stop}, size_ + static_cast<std::uint64_t>(line - block.data()), script_guids);
            }
            ++lines_;
            line = stop + (*stop == '\r' && stop + 1 != end && stop[1] == '\n' ? 2 : 1);
        }
        if (is_last) {
            is_cut = line != end;
            line = end;
        } else if (line == block.data()) {
            is_in_long_line = true;
            line = end - 1;
        }
        size_ += static_cast<std::uint64_t>(line - block.data());
    }
}

void SceneFile::read_line(std::string_view line, std::uint64_t offset, std::span<const std::string> script_guids) {
    if (line.starts_with("  m_") && !starts_.empty()) {
        if (line.starts_with("  m_Script:") && starts_.back().is_stripped == 0) {
            if (const auto wanted = std::ranges::find(script_guids, guid_on(line)); wanted != script_guids.end()) {
                components.push_back({starts_.back().id, *wanted});
            }
        } else if ((line.starts_with("  m_SourcePrefab:") || line.starts_with("  m_ParentPrefab:")) &&
                   !guid_on(line).empty()) {
            instances.push_back({starts_.back().id, std::string(guid_on(line))});
        }
    } else if (line.starts_with(object_opening)) {
        const auto class_id = static_cast<std::uint32_t>(parse_id(line.substr(object_opening.size())));
        starts_.push_back({parse_id(line.substr(line.find('&') + 1)), offset, lines_, class_id & 0x7FFFFFFFU,
                           line.find(" stripped") != std::string_view::npos});
    } else if (line.starts_with("<<<<<<<") && damage.empty()) {
        damage = fmt::format("has a merge conflict at line {}; keep one side, and delete the marker lines", lines_ + 1);
    }
}

SceneObject SceneFile::parse(std::size_t index) const {
    const Start& start = starts_[index];
    const std::uint64_t size = (index + 1 < starts_.size() ? starts_[index + 1].offset : size_) - start.offset;
    const auto refuse = [&](std::uint32_t lines_above, std::string_view cause) {
        return SceneDamage{path_, fmt::format("cannot be read at line {} ({})", lines_above + 1, cause)};
    };
    if (size > largest_object_bytes) {
        throw refuse(start.lines_above, "this object is larger than 16 MiB");
    }
    std::string bytes(static_cast<std::size_t>(size), '\0');
    try {
        bytes.resize(files_->read_part(path_, start.offset, bytes).size());
    } catch (const Failure& failure) {
        throw refuse(start.lines_above, failure.what());
    }
    SceneObject object{start.id, start.class_id, start.is_stripped != 0, start.lines_above,
                       decode_source(path_, Language::Other, std::move(bytes))};
    UnityFile file = read_unity_file(object.source);
    if (file.damage) {
        throw refuse(object.place_of(file.damage->slice).lines_above, file.damage->message);
    }
    object.fields = std::move(file.objects.front().fields);
    return object;
}

const SceneObject* SceneFile::find(ObjectId id) {
    const auto id_at = [&](std::uint32_t index) { return starts_[index].id; };
    if (by_id_.size() != starts_.size()) {
        by_id_.resize(starts_.size());
        std::iota(by_id_.begin(), by_id_.end(), 0);
        // Since 2019, Unity writes a scene's objects in the order of their ids.
        if (!std::ranges::is_sorted(by_id_, {}, id_at)) {
            std::ranges::stable_sort(by_id_, {}, id_at);
        }
    }
    const auto found = std::ranges::lower_bound(by_id_, id, {}, id_at);
    if (found == by_id_.end() || id_at(*found) != id) {
        return nullptr;
    }
    const auto known = parsed_.find(id);
    return &(known != parsed_.end() ? known : parsed_.emplace(id, parse(*found)).first)->second;
}

std::vector<const SceneObject*> SceneFile::stripped_objects(std::uint32_t class_id) {
    std::vector<const SceneObject*> objects;
    for (const Start& start : starts_) {
        if (start.is_stripped != 0 && start.class_id == class_id) {
            objects.push_back(find(start.id));
        }
    }
    return objects;
}

void SceneFile::forget(bool is_done) {
    parsed_.clear();
    if (is_done) {
        starts_ = std::vector<Start>();
        by_id_ = std::vector<std::uint32_t>();
    }
}

} // namespace plotc::unity
