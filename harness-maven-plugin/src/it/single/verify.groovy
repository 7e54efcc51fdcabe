def result = new groovy.json.JsonSlurper().parse(new File(basedir, 'target/mark9/result.json'))
assert result.results*.benchmark == ['example.MainBench.look', 'example.MainBench.look', 'example.TestBench.fine']
assert new File(basedir, 'target/mark9/result.html').text.startsWith('<!DOCTYPE html>')
def log = new File(basedir, 'build.log').text
['[INFO] example.MainBench.look word=b', 'saw a x,y 2.15.2 true', 'IllegalStateException: planted', 'Skipped.',
 'no property mark9.maxtime. Did you mean maxTime?', 'Did you mean example.MainBench.look?'].each { assert log.contains(it) }
return true
