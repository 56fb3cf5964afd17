# How TRIPTYCH_BACKEND and TRIPTYCH_LAYOUT_FILE are read, by an installed copy and a subdirectory alike.

function(triptych_backend_macro result backend)
  string(MAKE_C_IDENTIFIER "TRIPTYCH_BACKEND_${backend}" macro)
  string(TOUPPER "${macro}" macro)
  set(${result} "${macro}" PARENT_SCOPE)
endfunction()

function(triptych_layout_path result file)
  get_filename_component(file "${file}" ABSOLUTE BASE_DIR "${CMAKE_SOURCE_DIR}")
  set(${result} "${file}" PARENT_SCOPE)
endfunction()

function(triptych_find_layout_file result backend_macro)
  triptych_layout_path(file "${TRIPTYCH_LAYOUT_FILE}")
  if(NOT EXISTS "${file}" OR IS_DIRECTORY "${file}")
    message(FATAL_ERROR "TRIPTYCH_LAYOUT_FILE must name a layout file, and there is none at ${file}")
  elseif(NOT backend_macro MATCHES "_HYBRID$")
    message(WARNING "Only hybrid reads a layout file. Add -DTRIPTYCH_BACKEND=hybrid.")
  endif()
  set(${result} "${file}" PARENT_SCOPE)
endfunction()

# A variable from set() hides the cache entry that -D makes, and CMake says nothing.
function(triptych_refuse_conflict option)
  set(visible "${${option}}")
  set(cached "$CACHE{${option}}")
  if(option MATCHES "_BACKEND$")
    triptych_backend_macro(used "${visible}")
    triptych_backend_macro(requested "${cached}")
  else()
    triptych_layout_path(used "${visible}")
    triptych_layout_path(requested "${cached}")
  endif()
  if(cached AND NOT used STREQUAL requested)
    message(FATAL_ERROR
      "The project's set(${option} ${visible}) hides -D${option}=${cached}. "
      "To let the command line choose, write:\n"
      "  if(NOT ${option})\n    set(${option} ${visible})\n  endif()\n"
      "To keep the project's choice, configure again with -U${option}.")
  endif()
endfunction()

function(triptych_warn_if_set_late option)
  if(${option})
    message(WARNING "${option} is ignored, because it is set after Triptych is brought in. "
      "Set it before find_package, add_subdirectory or FetchContent_MakeAvailable.")
  endif()
endfunction()

# `directory` is the one that brings Triptych in, if any does.
function(triptych_check_options directory)
  foreach(option TRIPTYCH_BACKEND TRIPTYCH_LAYOUT_FILE)
    triptych_refuse_conflict(${option})
    if(directory AND NOT ${option} AND CMAKE_VERSION VERSION_GREATER_EQUAL 3.19)
      # A deferred call would read ${option} only when it runs.
      cmake_language(EVAL CODE
        "cmake_language(DEFER DIRECTORY [[${directory}]] CALL triptych_warn_if_set_late ${option})")
    endif()
  endforeach()
endfunction()
