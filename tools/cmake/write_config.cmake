# Writes the config.hpp that include/triptych/meson.build does, from the same two files.
# Sets `result` to the macros of the timed backends that were not chosen.
function(triptych_write_config output result)
  set(list_file "${PROJECT_SOURCE_DIR}/include/triptych/backends.txt")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${list_file}")
  file(STRINGS "${list_file}" lines)
  string(TOLOWER "${TRIPTYCH_BACKEND}" wanted)
  foreach(variable default known names count list choices layout others)
    set(${variable} "") # or the parent project's would show through
  endforeach()

  foreach(line IN LISTS lines)
    string(REGEX MATCHALL "[^ ]+" words "${line}")
    list(POP_FRONT words name header world)
    triptych_backend_macro(macro "${name}")
    get_filename_component(folder "${header}" DIRECTORY)
    if(name STREQUAL wanted OR (wanted STREQUAL "" AND default STREQUAL ""))
      set(default "${macro}")
    elseif(NOT "untimed" IN_LIST words)
      list(APPEND others "${macro}")
    endif()
    list(APPEND known "\"${name}\"")
    list(APPEND count "defined(${macro})")
    if(NOT "untimed" IN_LIST words)
      list(APPEND names "\"${name}\"")
      list(APPEND list "X(\"${name}\", ::${world})")
    endif()
    list(APPEND choices
      "#ifdef ${macro}"
      "#define TRIPTYCH_CHOSEN_NAME \"${name}\""
      "#define TRIPTYCH_CHOSEN_HEADER <${header}>"
      "#define TRIPTYCH_CHOSEN_FWD <${folder}/fwd.hpp>"
      "#define TRIPTYCH_CHOSEN_WORLD ::${world}"
      "#endif")
  endforeach()
  list(JOIN known ", " known)
  list(JOIN names ", " names)
  list(JOIN count " + " count)
  list(JOIN list " " list)
  list(JOIN choices "\n" choices)

  if(default STREQUAL "")
    message(FATAL_ERROR "TRIPTYCH_BACKEND is \"${TRIPTYCH_BACKEND}\", and must be one of: ${known}")
  endif()
  if(TRIPTYCH_LAYOUT_FILE)
    triptych_find_layout_file(file "${default}")
    set(layout "\n#ifndef TRIPTYCH_LAYOUT_FILE\n#define TRIPTYCH_LAYOUT_FILE \"${file}\"\n#endif")
  endif()
  set(version "${PROJECT_VERSION}")
  configure_file("${PROJECT_SOURCE_DIR}/include/triptych/config.hpp.in" "${output}" @ONLY)
  set(${result} "${others}" PARENT_SCOPE)
endfunction()
