// What an actor is to record, in the order of the story and in one language.
#pragma once

#include "driver/story_strings.hpp"
#include "strings/voice_sheet.hpp"

namespace plotc {

struct VoiceSheet {
    std::vector<VoiceRow> rows;
    bool is_translation = false;
};

/// With no speakers, it has them all. Throws Failure, or FailureWithFindings if a translation cannot be read.
VoiceSheet make_voice_sheet(const StoryStrings& story, const std::string& locale,
                            std::span<const std::string> wanted_speakers);

} // namespace plotc
