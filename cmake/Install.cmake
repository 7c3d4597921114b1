# What `cmake --install` puts where, in two components, and the packages that CPack makes of them.
# The programs look for their assets in ../share/stockade, so those two folders cannot be chosen apart.

find_program(GZIP gzip REQUIRED)

function(stockade_install_manual page component)
    cmake_path(GET page EXTENSION section)
    string(REPLACE "." "man" section ${section})
    set(packed ${PROJECT_BINARY_DIR}/man/${page}.gz)
    configure_file(packaging/man/${page} man/${page} @ONLY)
    execute_process(COMMAND ${GZIP} -9 --no-name --keep --force man/${page} WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
                    COMMAND_ERROR_IS_FATAL ANY)
    install(FILES ${packed} DESTINATION ${CMAKE_INSTALL_MANDIR}/${section} COMPONENT ${component})
endfunction()

function(stockade_install_notices package component)
    install(FILES LICENSE DESTINATION share/doc/${package} RENAME copyright COMPONENT ${component})
    install(FILES packaging/credits.txt DESTINATION share/doc/${package} COMPONENT ${component})
endfunction()

install(TARGETS stockade-server stockade-bot DESTINATION bin COMPONENT server)
install(DIRECTORY assets/campaign assets/maps assets/mods assets/rules DESTINATION share/stockade COMPONENT server)
install(FILES assets/server.toml DESTINATION share/stockade COMPONENT server)
install(FILES docker/stockade-server.service DESTINATION lib/systemd/system COMPONENT server)
install(FILES README.md DESTINATION share/doc/stockade-server COMPONENT server)
install(DIRECTORY docs DESTINATION share/doc/stockade-server COMPONENT server)
stockade_install_notices(stockade-server server)
stockade_install_manual(stockade-server.6 server)
stockade_install_manual(stockade-bot.6 server)

if(STOCKADE_CLIENT)
    install(TARGETS stockade DESTINATION bin COMPONENT client)
    install(DIRECTORY assets/art assets/sound DESTINATION share/stockade COMPONENT client
            PATTERN sprites EXCLUDE PATTERN "*.py" EXCLUDE PATTERN __pycache__ EXCLUDE)
    install(FILES packaging/stockade.desktop DESTINATION share/applications COMPONENT client)
    install(FILES packaging/org.stockade.Stockade.metainfo.xml DESTINATION share/metainfo COMPONENT client)
    install(FILES assets/art/icon.png DESTINATION share/icons/hicolor/256x256/apps RENAME stockade.png
            COMPONENT client)
    stockade_install_notices(stockade client)
    stockade_install_manual(stockade.6 client)
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME stockade)
set(CPACK_PACKAGE_FILE_NAME stockade-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The Stockade authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/BundleLibraries.cmake)
set(CPACK_STOCKADE_TRIPLET ${CMAKE_LIBRARY_ARCHITECTURE})
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

# Left to itself, CPack would take a build of the server alone for one with no components, and misname its package.
get_cmake_property(CPACK_COMPONENTS_ALL COMPONENTS)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

set(CPACK_DEBIAN_SERVER_PACKAGE_NAME stockade-server)
set(CPACK_DEBIAN_SERVER_PACKAGE_SUGGESTS tiled)
set(CPACK_DEBIAN_SERVER_DESCRIPTION
    "The dedicated server, with the maps, the rules, the manual and a headless\nclient. It needs no display.")

set(CPACK_DEBIAN_CLIENT_PACKAGE_NAME stockade)
set(CPACK_DEBIAN_CLIENT_PACKAGE_DEPENDS "stockade-server (= ${PROJECT_VERSION}), fonts-dejavu-core")
set(CPACK_DEBIAN_CLIENT_DESCRIPTION
    "A co-operative arena game: build by day and fight by night, alone or with\nfriends over a network.")

include(CPack)
