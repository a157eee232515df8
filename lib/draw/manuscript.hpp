// A story set out for reading, as a play is: the one model behind both formats of `plotc script`.
#pragma once

#include "draw/story_map.hpp"

namespace plotc {

/// A stretch of a passage that is all set in one way.
struct Phrase {
    enum class Is : std::uint8_t {
        Words, ///< What players read.
        Npc,   ///< A speaker's name, as is the next.
        Player,
        Direction,
        Note,   ///< plotc's own words, such as "Go to".
        Code,   ///< A condition or a command, as it is written.
        Syntax, ///< A placeholder among the words, or what parts their forms.
        Link,
    };

    Is is{};
    std::string text;
    std::size_t scene = 0; ///< Where a Link leads.

    /// Words and what stands among them bring their own spaces. All other phrases are parted by one.
    bool is_prose() const { return is == Is::Words || is == Is::Syntax; }
};

struct Passage {
    enum class Is : std::uint8_t { Line, Option, Instruction };

    Is is = Is::Instruction;
    std::size_t depth = 0; ///< At most one more than that of the passage above, which it then belongs to.
    std::vector<Phrase> phrases;
    std::uint32_t line = 0; ///< In its file; 0 if it is not written anywhere.
    bool is_untranslated = false;
    bool is_right_to_left = false; ///< Of its words.
};

/// One node.
struct Scene {
    std::string name;
    std::string chapter; ///< Set where it starts one, as the first of a run of scenes from one file.
    std::string source;  ///< `file:line`
    std::vector<Phrase> about;
    std::vector<Passage> passages;
};

struct Manuscript {
    std::string title;
    std::string summary;
    std::string language;        ///< Empty if the project does not state it.
    std::string source_language; ///< That of the passages that are not translated.
    bool is_right_to_left = false;
    std::vector<Scene> scenes;
};

/// Every node, from the entries on, each after those that lead to it as far as loops allow.
std::vector<NodeId> nodes_in_reading_order(const StoryMap& map);

/// "3. inn.cellar". A reader finds a scene on paper by its number.
std::string scene_heading(const Manuscript& manuscript, std::size_t scene);
std::string scene_anchor(std::size_t scene);

/// What goes between `phrases[index]` and the one before it: a space or nothing.
std::string_view gap_before(std::span<const Phrase> phrases, std::size_t index);

/// `text` with `escape` applied to all but its line breaks, which become `<br>`, and the marks with which translators
/// mix directions, which stay as they are.
std::string escape_phrase(std::string_view text, std::string (*escape)(std::string_view));

/// Each format has this near its top, which tells it from a file that someone wrote.
inline constexpr std::string_view manuscript_mark = "<!-- Made by plotc script. -->";

std::string manuscript_as_html(const Manuscript& manuscript);
std::string manuscript_as_markdown(const Manuscript& manuscript);

} // namespace plotc
