// This folder answers what an editor asks about a story. It has no protocol in it: byte offsets and spans go in, and
// plain structs come out.
//
// The story is compiled again at each keystroke, so nothing here keeps an index or any other state. Each question reads
// the trees and `Story::references` afresh, and any number of threads may ask at once. A story that is being typed
// nearly always has errors, so each answer is made of whatever could be read, and no question throws.
//
// Completion and signature help read the line from the editor's buffer. All else is about the text that was compiled,
// and drift.hpp carries places between the two. A file that is no script or story test gets an empty answer, as does an
// offset past its end. A script that was made from a Unity asset is never named: a span in it is given in the asset.
#pragma once

#include "ide/completion.hpp"
#include "ide/drift.hpp"
#include "ide/folding.hpp"
#include "ide/formatting.hpp"
#include "ide/hover.hpp"
#include "ide/inlay_hints.hpp"
#include "ide/navigation.hpp"
#include "ide/outline.hpp"
#include "ide/quick_fixes.hpp"
#include "ide/runnables.hpp"
#include "ide/signature_help.hpp"
#include "ide/tokens.hpp"
