# CPack runs this on the files of each package before it packs them. The .debs use the system's libraries.
if(CPACK_GENERATOR STREQUAL TGZ)
    execute_process(COMMAND ${CMAKE_CURRENT_LIST_DIR}/../packaging/bundle_libraries.sh ${CPACK_TEMPORARY_DIRECTORY}
                            ${CPACK_STOCKADE_TRIPLET}
                    COMMAND_ERROR_IS_FATAL ANY)
endif()
