// The same JDK by another path, which the result then shows.
def link = java.nio.file.Files.createSymbolicLink(new File(basedir, 'linked-jdk').toPath(), new File(System.getProperty('java.home')).toPath())
new File(basedir, 'toolchains.xml').text = """<toolchains><toolchain><type>jdk</type><provides><vendor>linked</vendor></provides>
    <configuration><jdkHome>${link}</jdkHome></configuration></toolchain></toolchains>"""
return true
