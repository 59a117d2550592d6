# Gives the targets surefoot::shared and surefoot::static.
if(TARGET surefoot::shared)
    return()
endif()
get_filename_component(_surefoot_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

add_library(surefoot::shared SHARED IMPORTED)
set_target_properties(surefoot::shared PROPERTIES
    IMPORTED_LOCATION "${_surefoot_prefix}/lib/libsurefoot.so"
    IMPORTED_SONAME libsurefoot.so
    INTERFACE_INCLUDE_DIRECTORIES "${_surefoot_prefix}/include")

add_library(surefoot::static STATIC IMPORTED)
set_target_properties(surefoot::static PROPERTIES
    IMPORTED_LOCATION "${_surefoot_prefix}/lib/libsurefoot.a"
    INTERFACE_INCLUDE_DIRECTORIES "${_surefoot_prefix}/include"
    INTERFACE_LINK_LIBRARIES "-Wl,--gc-sections;pthread;dl;m")

unset(_surefoot_prefix)
