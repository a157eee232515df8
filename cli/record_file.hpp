// `play --record`.
#pragma once

#include "driver/test_recorder.hpp"

namespace plotc::cli {

/// Throws the Failure that writing would, so that nobody plays for an hour to find out.
void check_record_file(const std::string& path);

/// A file that is there already keeps its tests, and gains this one. Throws Failure.
void add_recorded_test(const std::string& path, const RecordedTest& test);

} // namespace plotc::cli
