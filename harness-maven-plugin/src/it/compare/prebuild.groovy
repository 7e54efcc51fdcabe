// A repository whose main branch has a faster library than its work tree.
def library = new File(basedir, 'src/main/java/example/Library.java')
def slow = library.text
library.text = slow.replace('sleep(20)', 'sleep(1)')
new File(basedir, '.gitignore').text = 'build.log'
[['init', '-b', 'main'], ['add', '.'], ['-c', 'user.name=t', '-c', 'user.email=t@example.com', '-c', 'commit.gpgsign=false', 'commit', '-m', 'Fast']].each {
    assert (['git'] + it).execute(null as List, basedir).waitFor() == 0
}
library.text = slow
return true
