// One value of a save, as the present bundle would hold it.
#pragma once

#include "runtime/finder.hpp"
#include "runtime/save_json.hpp"
#include "runtime/saved_game.hpp"

namespace plotc::saved {

class ValueReader {
  public:
    ValueReader(const Bundle& bundle, SaveFinder& finder, SavedGame& out)
        : bundle_(bundle), finder_(finder), out_(out) {}

    /// Throws Fault. A case that is gone from a set takes no others with it, and is reported as a loss of `holder`.
    Value read(const Json& value, const Type& type, const std::string& holder);
    /// The save may be from a bundle with other locales.
    SharedWording read_wording(const std::string& source, const Json::object_t& translations) const;

  private:
    /// The story's own text, so that it is in the present language; failing that, the words that were saved.
    Value read_text(const Json& value, const Type& type);
    EnumValue read_case(const std::string& name, const Type& type) const;
    SetValue read_set(const Json& value, const Type& type, const std::string& holder);

    const Bundle& bundle_;
    SaveFinder& finder_;
    SavedGame& out_;
};

} // namespace plotc::saved
